;;; sudoku-solve-new.el --- Insert a new puzzle to play  -*- lexical-binding: t; -*-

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

;;;###autoload
(defun sudoku-solve-new (difficulty &optional size)
  "Insert a new puzzle of DIFFICULTY as an Org table, on lines of its own.
DIFFICULTY is a rating as for `sudoku-solve-generate'.  SIZE is the
side, by default 9; a prefix argument asks for it."
  (interactive
   (let* ((size (progn (barf-if-buffer-read-only)
                       (and current-prefix-arg (read-number "Side: " 9))))
          ;; No 4x4 puzzle has come out as medium.
          (default (if (eql size 4) "easy" "medium")))
     (list (intern (completing-read (format-prompt "Difficulty" default)
                                    '(easy medium hard diabolical)
                                    nil t nil nil default))
           size)))
  (sudoku-solve--command
    (let ((passage (sudoku-solve--passage))
          (make (lambda (rules)
                  (list :puzzle (sudoku-solve-generate
                                 :rating difficulty :size size :rules rules
                                 :symmetry sudoku-solve-new-symmetry)))))
      (goto-char (caar (sudoku-solve--edit-by
                        'sudoku-core--insert passage
                        (sudoku-solve--host passage) make))))))

(provide 'sudoku-solve-new)
;;; sudoku-solve-new.el ends here
