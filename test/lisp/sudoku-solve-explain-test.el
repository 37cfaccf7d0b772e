;;; sudoku-solve-explain-test.el --- Steps  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The functions that explain, search and generate.

;;; Code:

(require 'sudoku-solve-new)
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

(ert-deftest sudoku-solve-new-offers-what-the-module-can-make ()
  (cl-flet ((known (function &rest arguments)
              (let ((sentence (sudoku-solve-test-refusal
                               (apply function arguments) 'sudoku-solve-error)))
                (string-match "one of " sentence)
                (mapcar #'intern (split-string
                                  (substring sentence (match-end 0)) ", ")))))
    (should (equal sudoku-solve--difficulties
                   (known #'sudoku-solve-generate :rating 'x)))
    (should (equal sudoku-solve--variants
                   (known #'sudoku-solve-generate-variant 'x)))
    (should-not (seq-difference sudoku-solve--practice-techniques
                                (known #'sudoku-solve-generate :needs 'x)))))

;;; sudoku-solve-explain-test.el ends here
