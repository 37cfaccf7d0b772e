;;; sudoku-solve-hint.el --- Help without spoiling  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; `sudoku-solve-describe' sums up the grid at point, and `sudoku-solve-hint'
;; gives away its next deduction by degrees.

;;; Code:

(require 'sudoku-solve-change)
(require 'sudoku-solve-picture)

;;;###autoload
(defun sudoku-solve-describe ()
  "Say whether the grid at point is proper, how hard it is, and what is wrong."
  (interactive)
  (sudoku-solve--command
    (sudoku-solve--perform "Rating..." 'sudoku-core--describe
                           (sudoku-solve--passage))))

(defvar sudoku-solve--hint-map
  (let ((map (make-sparse-keymap)))
    (define-key map "?" #'sudoku-solve-technique-help)
    map)
  "The keys that tell more right after a hint.")

;;;###autoload
(defun sudoku-solve-hint (&optional write)
  "Hint at the next deduction in the grid at point, more plainly each time.
First name the technique, then mark the place, and then give the
reason, for each step up to the next digit.  With prefix argument
WRITE, write that digit.  A mistake in the grid is pointed out first.
Right after a hint, the key ? says how its technique works."
  (interactive "P")
  (when write (barf-if-buffer-read-only))
  (sudoku-solve--command
    (setq sudoku-solve--picture
          (sudoku-solve--perform
           "Deducing..." 'sudoku-core--hint (sudoku-solve--passage)
           (plist-get sudoku-solve--picture :hint) write))
    (unless write (set-transient-map sudoku-solve--hint-map))))

(provide 'sudoku-solve-hint)
;;; sudoku-solve-hint.el ends here
