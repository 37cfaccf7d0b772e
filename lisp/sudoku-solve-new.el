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

(defun sudoku-solve--techniques ()
  "Return the techniques that a new puzzle can be made to practise."
  (cl-loop for technique in (sudoku-solve--call nil 'sudoku-core--techniques)
           when (plist-get technique :practice)
           collect (plist-get technique :technique)))

(defun sudoku-solve--read-kind (size)
  "Ask what kind of puzzle of SIZE to make, and return it as a symbol."
  ;; No 4x4 puzzle has come out as medium.
  (let ((default (if (eql size 4) "easy" "medium")))
    (intern (completing-read
             (format-prompt "Difficulty, variant, or technique to practise"
                            default)
             `( easy medium hard diabolical
                ,@(sudoku-solve--call nil 'sudoku-core--variant-kinds)
                ,@(sudoku-solve--techniques))
             nil t nil nil default))))

(defun sudoku-solve--make-puzzle (kind size rules)
  "Return a plist with a new :puzzle of KIND and SIZE under RULES.
A variant has :rules of its own."
  (cond ((not (memq kind (sudoku-solve--call nil 'sudoku-core--variant-kinds)))
         (list :puzzle (sudoku-solve-generate
                        (if (memq kind (sudoku-solve--techniques)) :needs :rating)
                        kind :size size :rules rules
                        :symmetry sudoku-solve-new-symmetry)))
        (rules (user-error "The attribute line above would change its rules"))
        (t (sudoku-solve-generate-variant kind :size size))))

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
    (let ((passage (sudoku-solve--passage)))
      (goto-char (caar (sudoku-solve--edit-by
                        'sudoku-core--insert passage (sudoku-solve--host passage)
                        (apply-partially #'sudoku-solve--make-puzzle
                                         difficulty size)))))))

(provide 'sudoku-solve-new)
;;; sudoku-solve-new.el ends here
