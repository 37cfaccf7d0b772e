;;; sudoku-solve-new.el --- Insert a new puzzle  -*- lexical-binding: t; -*-

;; Copyright (C) 2026 The sudoku-solve authors
;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The table has one cell a column, so that TAB moves from cell to cell, and an
;; attribute line that tells its clues from the player's digits.

;;; Code:

(require 'sudoku-solve)

(defcustom sudoku-solve-new-symmetry 'half-turn
  "The symmetry of the clues in the puzzles of `sudoku-solve-new'."
  :type '(choice (const :tag "None" nil) (const half-turn) (const quarter-turn)
                 (const mirror) (const flip) (const diagonal))
  :group 'sudoku-solve)

(defun sudoku-solve--read-kind (size)
  "Ask what kind of puzzle of SIZE to make, and return it as a symbol."
  ;; No 4x4 puzzle has come out as medium.
  (let ((default (if (eql size 4) "easy" "medium")))
    (intern (completing-read
             (format-prompt "Difficulty, variant, or technique to practise"
                            default)
             (sudoku-solve--call nil 'sudoku-core--kinds)
             nil t nil nil default))))

(defun sudoku-solve--make-puzzle (kind size rules)
  "Return a plist with a new :puzzle of KIND and SIZE under RULES.
A variant has :rules of its own."
  (if-let* ((key (alist-get kind (sudoku-solve--call nil 'sudoku-core--kinds)
                            :rating)))
      (list :puzzle (sudoku-solve-generate key kind :size size :rules rules
                                           :symmetry sudoku-solve-new-symmetry))
    (when rules (user-error "The attribute line above would change its rules"))
    (sudoku-solve-generate-variant kind :size size)))

;;;###autoload
(defun sudoku-solve-new (difficulty &optional size)
  "Insert a new puzzle of DIFFICULTY as an Org table, on lines of its own.
DIFFICULTY is a rating as for `sudoku-solve-generate', a technique to
practise, or a kind of variant such as `killer'.  SIZE is the side, by
default 9; a prefix argument asks for it."
  (interactive
   (let ((size (progn (barf-if-buffer-read-only)
                      (and current-prefix-arg (read-number "Side: " 9)))))
     (list (sudoku-solve--read-kind size) size)))
  (sudoku-solve--command
    (let* ((passage (sudoku-solve--passage))
           (answer (sudoku-solve--perform
                    nil 'sudoku-core--insert passage
                    (sudoku-solve--host passage)
                    (apply-partially #'sudoku-solve--make-puzzle
                                     difficulty size))))
      (goto-char (caar (plist-get answer :tracked))))))

(provide 'sudoku-solve-new)
;;; sudoku-solve-new.el ends here
