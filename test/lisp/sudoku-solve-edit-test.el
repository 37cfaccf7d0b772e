;;; sudoku-solve-edit-test.el --- Editing  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Each test shows a buffer's text before and after.

;;; Code:

(require 'org)
(require 'sudoku-solve-testing)

(defun sudoku-solve-test-solved (text &optional keep)
  "Return TEXT after `sudoku-solve-buffer' with KEEP."
  (sudoku-solve-test-in text
    (sudoku-solve-buffer keep)
    (buffer-string)))

(ert-deftest sudoku-solve-buffer-replaces-the-grid-with-a-table ()
  (sudoku-solve-test-in (concat "Grid 01\n" sudoku-solve-test-grid
                                "Ünï 2 more.\n")
    (should (equal (sudoku-solve-test-said (sudoku-solve-buffer))
                   "Solved; the solution is unique"))
    (should (equal (buffer-string) (concat "Grid 01\n" sudoku-solve-test-table
                                           "Ünï 2 more.\n")))))

(ert-deftest sudoku-solve-buffer-keeps-indentation-and-comment-marks ()
  (dolist (prefix '("    " "\t" ";; " "> "))
    (should (equal (sudoku-solve-test-solved
                    (sudoku-solve-test-prefixed prefix sudoku-solve-test-grid))
                   (sudoku-solve-test-prefixed prefix
                                               sudoku-solve-test-table)))))

(ert-deftest sudoku-solve-buffer-is-one-undo-step ()
  (let ((text (concat sudoku-solve-test-grid
                      "\nand\n" sudoku-solve-test-line "\n")))
    (sudoku-solve-test-in text
      (sudoku-solve-buffer)
      (should (equal (buffer-string) (concat sudoku-solve-test-table "\nand\n"
                                             sudoku-solve-test-table)))
      (primitive-undo 1 buffer-undo-list)
      (should (equal (buffer-string) text)))))

(ert-deftest sudoku-solve-buffer-names-a-clash-and-goes-there ()
  (let ((text (concat "Title\n"
                      (sudoku-solve-test-as 'grid sudoku-solve-test-clash))))
    (sudoku-solve-test-in text
      (should (equal (sudoku-solve-test-refusal (sudoku-solve-buffer))
                     "Two 5s in row 1: r1c1 and r1c3"))
      (should (equal (list (point) (buffer-string)) (list 7 text)))
      (should (equal (sudoku-solve-test-marked 'sudoku-solve-conflict)
                     '("5" "5")))
      (delete-char 1)
      (should-not (sudoku-solve-test-marked 'sudoku-solve-conflict)))))

(ert-deftest sudoku-solve-buffer-says-why-it-cannot ()
  (pcase-dolist (`(,text ,cause)
                 `(("Just words.\n" "\\`No sudoku grid found\\'")
                   (,sudoku-solve-test-typo
                    "\\`No solution: .* removing r1c1.* mends it")
                   (,(string-replace "8 . . |" "8 . |" sudoku-solve-test-grid)
                    "8 cells.*(line 2, ")))
    (sudoku-solve-test-in text
      (should (string-match-p
               cause (sudoku-solve-test-refusal (sudoku-solve-buffer))))
      (should (equal (buffer-string) text))))
  (sudoku-solve-test-in sudoku-solve-test-grid
    (setq buffer-read-only t)
    (should-error (sudoku-solve-buffer) :type 'buffer-read-only)))

(ert-deftest sudoku-solve-buffer-solves-the-rest-and-goes-to-the-first-fault ()
  (let ((bad (concat "\n" (sudoku-solve-test-as 'grid sudoku-solve-test-clash)
                     "\n")))
    (sudoku-solve-test-in (concat sudoku-solve-test-grid bad
                                  sudoku-solve-test-grid)
      (should
       (equal
        (sudoku-solve-test-said (sudoku-solve-buffer))
        "Solved 2 grids; 1 left unsolved.  Two 5s in row 1: r1c1 and r1c3"))
      (should (equal (buffer-string) (concat sudoku-solve-test-table
                                             bad sudoku-solve-test-table)))
      (should (looking-at-p "5 \\. 5"))
      (should (equal (sudoku-solve-test-marked 'sudoku-solve-conflict)
                     '("5" "5"))))))

(ert-deftest sudoku-solve-buffer-keeps-to-the-region-or-the-narrowing ()
  (dolist (restrict (list (lambda () (push-mark (point-max) t t))
                          (lambda () (narrow-to-region (point) (point-max)))))
    (sudoku-solve-test-in (concat sudoku-solve-test-line
                                  "\n\n" sudoku-solve-test-grid)
      (forward-line 2)
      (let ((transient-mark-mode t))
        (funcall restrict)
        (sudoku-solve-buffer))
      (widen)
      (should (equal (buffer-string) (concat sudoku-solve-test-line "\n\n"
                                             sudoku-solve-test-table))))))

(ert-deftest sudoku-solve-buffer-obeys-rules-that-lie-above-the-narrowing ()
  (sudoku-solve-test-in (concat "#+ATTR_SUDOKU: :rules (diagonal)\n#+NAME: x\n"
                                sudoku-solve-test-grid)
    (forward-line 2)
    (narrow-to-region (point) (point-max))
    (should (string-match-p
             "diagonal" (sudoku-solve-test-refusal (sudoku-solve-buffer))))))

(ert-deftest sudoku-solve-buffer-fills-a-table-of-cells-in-place ()
  (cl-flet ((table (line) (concat "#+NAME: p\n"
                                  (sudoku-solve-test-prefixed
                                   "  " (sudoku-solve-test-as 'cells line))
                                  "  #+TBLFM: $1=$1\n")))
    (should (equal (sudoku-solve-test-solved (table sudoku-solve-test-line))
                   (table sudoku-solve-test-solution)))
    (should (equal (sudoku-solve-test-solved (table sudoku-solve-test-line) t)
                   (concat (table sudoku-solve-test-line) "\n"
                           (sudoku-solve-test-prefixed
                            "  " sudoku-solve-test-table))))))

(ert-deftest sudoku-solve-writes-tables-that-org-finds-aligned ()
  (dolist (sudoku-solve-table-style '(boxes cells))
    (let ((table (sudoku-solve-test-solved sudoku-solve-test-grid)))
      (should (equal table (sudoku-solve-test-as sudoku-solve-table-style
                                                 sudoku-solve-test-solution)))
      (sudoku-solve-test-in table
        (org-mode)
        (org-table-align)
        (should (equal (buffer-string) table))))))

(ert-deftest sudoku-solve-buffer-keeps-text-that-shares-a-line ()
  (let* ((code (format "puzzle = \"%s\"  # hard\n" sudoku-solve-test-line))
         (solved (sudoku-solve-test-solved code)))
    (should (equal solved (concat code sudoku-solve-test-table)))
    (should (equal (sudoku-solve-test-solved solved) solved))))

(ert-deftest sudoku-solve-buffer-writes-back-in-the-puzzles-own-symbols ()
  (let ((solved
         (sudoku-solve-test-solved
          (concat "7 1 C 3 4 F 6 0 8 9 A B 2 D E 5\n"
                  (apply #'concat
                         (make-list 15 ". . . . . . . . . . . . . . . .\n"))))))
    (should (string-prefix-p "| 7 1 C 3 | 4 F 6 0 | 8 9 A B | 2 D E 5 |\n"
                             solved))
    (should-not (string-match-p "[G.]" solved))))

(ert-deftest sudoku-solve-gives-filled-digits-a-face-that-outlasts-font-lock ()
  (dolist (mode '(fundamental-mode org-mode))
    (sudoku-solve-test-in sudoku-solve-test-grid
      (funcall mode)
      (sudoku-solve-buffer)
      (when font-lock-defaults (font-lock-ensure))
      (should (equal (mapcar (lambda (position)
                               (car (ensure-list (get-text-property position
                                                                    'face))))
                             '(3 7))
                     (list 'sudoku-solve-filled
                           (and font-lock-defaults 'org-table)))))))

(ert-deftest sudoku-solve-leaves-a-folded-subtree-folded ()
  (dolist (keep '(nil t))
    (sudoku-solve-test-in (concat "* One\n" sudoku-solve-test-grid "* Two\n")
      (org-mode)
      (org-overview)
      (sudoku-solve-buffer keep)
      (should (search-forward "| 5 2 1 | 8 3 9 | 7 6 4 |"))
      (should (invisible-p (1- (point))))
      (should-not (invisible-p (1+ (point)))))))

(ert-deftest sudoku-solve-at-point-finds-its-grid-in-a-long-stack ()
  (let ((rows (sudoku-solve-test-as 'sdk sudoku-solve-test-line)))
    (sudoku-solve-test-in (apply #'concat (make-list 40 rows))
      (forward-line (+ (* 9 20) 4))
      (sudoku-solve-at-point)
      (should (equal (buffer-string)
                     (apply #'concat
                            `(,@(make-list 20 rows) ,sudoku-solve-test-table
                              ,@(make-list 19 rows))))))))

(ert-deftest sudoku-solve-at-point-needs-a-grid-at-point ()
  (sudoku-solve-test-in (concat "Words.\n\n" sudoku-solve-test-grid)
    (should (equal (sudoku-solve-test-refusal (sudoku-solve-at-point))
                   "No sudoku grid at point"))))

(ert-deftest sudoku-solve-cell-reveals-one-digit ()
  (sudoku-solve-test-in sudoku-solve-test-grid
    (forward-char 2)
    (sudoku-solve-cell)
    (should (equal (buffer-string)
                   (sudoku-solve-test-with sudoku-solve-test-grid 2 ?4)))
    (should (= (point) 3)))
  (sudoku-solve-test-in sudoku-solve-test-empty
    (should (string-match-p "in one solution and"
                            (sudoku-solve-test-refusal (sudoku-solve-cell))))))

(ert-deftest sudoku-solve-convert-goes-round-every-text-style ()
  (sudoku-solve-test-in sudoku-solve-test-grid
    (dolist (style '(boxes cells line unicode csv sdk pencil grid latex))
      (sudoku-solve-convert style)
      (should (equal (buffer-string)
                     (sudoku-solve-test-as style sudoku-solve-test-line))))))

(ert-deftest sudoku-solve-convert-keeps-pencil-marks ()
  (let ((marks (string-replace
                "1269" "16  "
                (sudoku-solve-test-as 'pencil sudoku-solve-test-line))))
    (should (string-search "| 16 " marks))
    (dolist (style '(boxes cells line grid unicode csv sdk latex sukaku))
      (sudoku-solve-test-in marks
        (dolist (next (list style 'pencil))
          (goto-char (point-max))
          (forward-line -2)
          (when (memq style '(line sukaku)) (forward-line))
          (sudoku-solve-convert next))
        (should (string-suffix-p marks (buffer-string)))))))

(ert-deftest sudoku-solve-convert-keeps-symbols-and-clues ()
  (dolist (text (list (format "#+ATTR_SUDOKU: :symbols 0-F\nSee 1F%s here\n"
                              (make-string 254 ?.))
                      (concat "#+ATTR_SUDOKU: :rules (diagonal)\n"
                              "u1 4 5 3 2 7 6 9 8\n"
                              (replace-regexp-in-string
                               "\\(?:. \\)\\{9\\}" "\\&\n"
                               (replace-regexp-in-string
                                "." "\\& "
                                (substring sudoku-solve-test-solution 9))))))
    (sudoku-solve-test-in text
      (let ((before (car (sudoku-solve-parse text))))
        (forward-line)
        (forward-char 6)
        (sudoku-solve-convert 'boxes)
        (dolist (key '(:puzzle :givens))
          (should (equal (plist-get (car (last (sudoku-solve-parse
                                                (buffer-string))))
                                    key)
                         (plist-get before key))))))))

(ert-deftest sudoku-solve-convert-takes-a-frame-away-with-its-grid ()
  (cl-flet ((among-prose (grid) (concat "Above.\n" grid "Below.\n"))
            (framed (style bar)
              (concat bar (sudoku-solve-test-as style sudoku-solve-test-line)
                      bar)))
    (dolist (grid (list (framed 'boxes "+-------+-------+-------+\n")
                        (framed 'cells (format "|%s|\n" (make-string 35 ?-)))
                        (framed 'unicode "")))
      (dolist (style '(boxes cells line grid unicode csv sdk pencil))
        (sudoku-solve-test-in (among-prose grid)
          (forward-line 2)
          (sudoku-solve-convert style)
          (should (equal (buffer-string) (among-prose (framed style "")))))))))

(ert-deftest sudoku-solve-next-steps-round-the-solutions-in-place ()
  (let ((tables (mapcar (lambda (line) (sudoku-solve-test-as 'boxes line))
                        (sudoku-solve-all sudoku-solve-test-four)))
        (overriding-terminal-local-map nil))
    (sudoku-solve-test-in
        (concat "#+ATTR_SUDOKU:\n"
                (sudoku-solve-test-as 'grid sudoku-solve-test-four))
      (should (string-match-p "more than one solution"
                              (sudoku-solve-test-said (sudoku-solve-buffer))))
      (pcase-dolist (`(,command ,index)
                     '((sudoku-solve-next 2) (sudoku-solve-previous 1)
                       (sudoku-solve-previous 4) (sudoku-solve-next 1)))
        (should (string-match-p (format "solution %d of 4 " index)
                                (sudoku-solve-test-said (funcall command))))
        (should (equal (buffer-string)
                       (concat "#+ATTR_SUDOKU:\n" (nth (1- index) tables))))
        (should (sudoku-solve-test-marked 'sudoku-solve-marked)))
      (should (eq (key-binding "n") #'sudoku-solve-next)))
    (sudoku-solve-test-in sudoku-solve-test-empty
      (should (string-match-p "solution 1 of 1000\\+"
                              (sudoku-solve-test-said (sudoku-solve-next)))))))

(ert-deftest sudoku-solve-next-turns-to-another-puzzle-at-point ()
  (let ((puzzle (sudoku-solve-test-as 'grid sudoku-solve-test-four))
        (first (sudoku-solve-test-as 'boxes
                                     (sudoku-solve sudoku-solve-test-four)))
        (overriding-terminal-local-map nil))
    (sudoku-solve-test-in (concat puzzle "\nand then\n\n" puzzle)
      (sudoku-solve-at-point)
      (goto-char (1- (point-max)))
      (sudoku-solve-next)
      (should (equal (buffer-string) (concat first "\nand then\n\n" first))))))

(ert-deftest sudoku-solve-new-cuts-no-grid-in-two ()
  (dolist (line '(1 2 5))
    (sudoku-solve-test-in ""
      (sudoku-solve-new 'easy)
      (let ((old (buffer-string)))
        (goto-char (point-min))
        (end-of-line line)
        (sudoku-solve-new 'easy)
        (should (string-prefix-p (concat old "\n#+ATTR_SUDOKU: ")
                                 (buffer-string)))))))

(ert-deftest sudoku-solve-new-inserts-a-table-under-its-givens ()
  (sudoku-solve-test-in "Play:"
    (end-of-line)
    (sudoku-solve-new 'easy)
    (let ((line (car (sudoku-solve-read (buffer-string)))))
      (should (equal (buffer-string)
                     (format "Play:\n#+ATTR_SUDOKU: :givens %s\n%s"
                             line (sudoku-solve-test-as 'cells line))))
      (should (< (plist-get (sudoku-solve-rate line) :rating) 1.5)))))

(ert-deftest sudoku-solve-file-sums-up-and-leads-to-each-fault ()
  (let ((file (make-temp-file
               "puzzles" nil nil
               (string-join (list sudoku-solve-test-line ""
                                  sudoku-solve-test-empty
                                  sudoku-solve-test-typo
                                  (substring sudoku-solve-test-line 1))
                            "\n"))))
    (unwind-protect
        (save-window-excursion
          (sudoku-solve-file file)
          (should buffer-read-only)
          (should (search-forward
                   "1 unique, 1 multiple, 1 none, 1 unreadable; "))
          (dolist (line '(3 4 5))
            (next-error)
            (with-current-buffer (find-buffer-visiting file)
              (should (= (line-number-at-pos) line)))))
      (delete-file file))))

(provide 'sudoku-solve-edit-test)
;;; sudoku-solve-edit-test.el ends here
