;;; sudoku-solve-explain-test.el --- Steps  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The functions that explain, search and generate.

;;; Code:

(require 'sudoku-solve-testing)

(ert-deftest sudoku-solve-search-refuses-a-tree-that-does-not-fit-in-memory ()
  (skip-unless (eq system-type 'gnu/linux))
  (let ((form '(dolist (nodes '(1000000 1000))
                 (print (condition-case failure
                            (plist-get (sudoku-solve-search
                                        (make-string 81 ?.)
                                        :limit nil :max-nodes nodes :tree t)
                                       :nodes)
                          (error (car failure)))))))
    (with-temp-buffer
      (call-process "sh" nil '(t nil) nil
                    "-c" "ulimit -v 400000; exec \"$@\"" ""
                    (expand-file-name invocation-name invocation-directory)
                    "-Q" "--batch" "-L" sudoku-solve--lisp-directory
                    "-l" "sudoku-solve" "--eval" (prin1-to-string form))
      (should (equal (split-string (buffer-string))
                     '("sudoku-solve-too-large" "1000"))))))

;;; sudoku-solve-explain-test.el ends here
