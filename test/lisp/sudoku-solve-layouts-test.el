;;; sudoku-solve-layouts-test.el --- Other boards  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Boards that are oblong, have holes or count from 0, as the commands and the
;; functions see them.

;;; Code:

(require 'org)
(require 'sudoku-solve-testing)

(defun sudoku-solve-test-solved-in-org (text)
  "Return the plist of the last grid once TEXT is solved and aligned by Org."
  (sudoku-solve-test-in text
    (org-mode)
    (should (string-suffix-p "unique"
                             (sudoku-solve-test-said (sudoku-solve-buffer))))
    (goto-char (point-max))
    (search-backward "|")
    (should (org-at-table-p))
    (org-table-align)
    (car (last (sudoku-solve-parse (buffer-string))))))

(ert-deftest sudoku-solve-writes-a-samurai-as-a-table-that-reads-back ()
  (let ((solution (replace-regexp-in-string
                   "[^1-9]" "" (sudoku-solve-test-case "samurai.solution"))))
    (dolist (form '("blocks" "fillers" "packed" "spaces"))
      (dolist (sudoku-solve-table-style '(boxes cells))
        (let ((solved (sudoku-solve-test-solved-in-org
                       (sudoku-solve-test-case
                        (format "samurai-%s.txt" form)))))
          (should (equal (plist-get solved :rules) '(samurai)))
          (should (equal (string-replace "#" "" (plist-get solved :puzzle))
                         solution)))))))

(ert-deftest sudoku-solve-never-solves-the-blocks-of-a-spoilt-samurai-apart ()
  (let ((blocks (sudoku-solve-test-case "samurai-blocks.txt")))
    (dolist (line '(0 4 12 25 38 48))
      (dolist (slip (list (lambda () (delete-char 1))
                          (lambda () (delete-char 10))))
        (sudoku-solve-test-in blocks
          (forward-line line)
          (funcall slip)
          (let ((text (buffer-string)))
            (should (string-search "samurai" (sudoku-solve-test-refusal
                                              (sudoku-solve-buffer))))
            (should (equal (buffer-string) text))
            (should (string-match-p
                     "\\`unreadable .*\n\\'"
                     (sudoku-solve-batch
                      (concat "#+ATTR_SUDOKU: :rules (samurai)\n" text))))))))
    (sudoku-solve-test-in blocks
      (end-of-line)
      (insert "  top left")
      (should (equal (sudoku-solve (buffer-string)) (sudoku-solve blocks))))))

(ert-deftest sudoku-solve-writes-the-smallest-boards-so-that-they-read-back ()
  (dolist (size '((1 1) (1 2) (2 2) (3 1)))
    (let ((puzzle (list :puzzle (make-string (apply #'* size) ?.)
                        :rules `((size ,@size)))))
      (dolist (style '(boxes cells line grid unicode csv sdk pencil))
        (should (equal (sudoku-solve-all (sudoku-solve-format puzzle style))
                       (sudoku-solve-all puzzle)))))))

(ert-deftest sudoku-solve-solves-an-oblong-jigsaw-and-a-killer-from-0 ()
  (dolist (rules '(((size 4 7) (jigsaw "AAABBBB AACCBBB ADDCCCC DDDDDCA"))
                   ((values 0 8) (cage 1 r1c1 r1c2) (cage 15 r5c5 r6c5)
                    (cage 3 r9c7 r9c8 r9c9))))
    (let ((puzzle (list :puzzle (sudoku-solve-generate :seed 1 :rules rules)
                        :rules rules)))
      (dolist (style '(line grid cells))
        (let ((solved (sudoku-solve-test-solved-in-org
                       (sudoku-solve-format puzzle style))))
          (should (equal (plist-get solved :rules) rules))
          (should (equal (plist-get solved :puzzle) (sudoku-solve puzzle))))))))

(ert-deftest sudoku-solve-takes-rules-to-speak-of-digits-as-written ()
  (let* ((text (sudoku-solve-test-case "zero-based.org"))
         (puzzle (car (sudoku-solve-parse text))))
    (should (member '(values 0 3) (plist-get puzzle :rules)))
    (should (string-prefix-p "3012" (sudoku-solve puzzle)))
    (should (equal (sudoku-solve text) (sudoku-solve puzzle)))
    (should (equal (plist-get (sudoku-solve-test-solved-in-org text) :puzzle)
                   (sudoku-solve puzzle))))
  (should (equal (sudoku-solve "#+ATTR_SUDOKU: :symbols 0-3 :rules (latin)
012.\n1230\n2301\n3012")
                 "1234234134124123")))

(ert-deftest sudoku-solve-takes-the-line-of-a-plist-as-it-stands ()
  (dolist (side '(10 13 17 26))
    (let ((line (concat "532164." (make-string (- (* side side) 7) ?.))))
      (should (equal (sudoku-solve-read
                      (sudoku-solve-format (list :puzzle line) 'line))
                     (list line))))))

(ert-deftest sudoku-solve-has-values-and-holes-in-rows ()
  (should (equal (sudoku-solve '((0 nil "") (nil 0 nil))
                               :rules '((size 2 3) (values 0 2) (odd r1c2)))
                 '((0 1 2) (2 0 1))))
  (let ((rules '((grids 2 r1c1 r2c2)))
        (rows '((1 nil nil) (nil nil nil) (nil nil nil))))
    (should (equal (sudoku-solve rows :rules rules)
                   '((1 2 nil) (2 1 2) (nil 2 1))))
    (should (equal (car (sudoku-solve-candidates rows :rules rules))
                   '((1) (2) nil))))
  (should (equal (sudoku-solve-batch "0.\n" :rules '((size 1 2) (values 0 1)))
                 "unique 01\n")))

(ert-deftest sudoku-solve-new-makes-a-puzzle-for-the-board-declared-above ()
  (dolist (rules '(((size 3 5)) ((values 0 8))))
    (sudoku-solve-test-in (format "#+ATTR_SUDOKU: :rules %S\n" rules)
      (goto-char (point-max))
      (sudoku-solve-test-said (sudoku-solve-new 'easy))
      (should (equal (plist-get (car (sudoku-solve-parse (buffer-string)))
                                :rules)
                     rules))
      (should (= (sudoku-solve-count (buffer-string) :limit 2) 1)))))

(provide 'sudoku-solve-layouts-test)
;;; sudoku-solve-layouts-test.el ends here
