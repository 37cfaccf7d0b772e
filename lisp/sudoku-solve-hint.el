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
    (let* ((passage (sudoku-solve--passage))
           (start (sudoku-solve--passage-start passage))
           (answer (sudoku-solve--call-on "Rating..." 'sudoku-core--describe
                                          passage)))
      (sudoku-solve--mark start (plist-get answer :cells) 'sudoku-solve-marked)
      ;; What is wrong with a readable grid is the answer here, and no error.
      (pcase (plist-get answer :fault)
        ('nil (message "%s" (plist-get answer :text)))
        ((and fault `(,_ ,_ ,readable ,_))
         (funcall (if readable #'message #'user-error) "%s"
                  (sudoku-solve--show-fault start fault)))))))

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
    (let* ((passage (sudoku-solve--passage))
           (start (sudoku-solve--passage-start passage))
           (answer (sudoku-solve--ask "Deducing..." 'sudoku-core--hint passage
                                      (plist-get sudoku-solve--picture :hint)
                                      write)))
      (sudoku-solve--edit passage (plist-get answer :edits))
      (setq sudoku-solve--picture answer)
      (cl-loop for (key face) on '( :pattern sudoku-solve-marked
                                    :eliminate sudoku-solve-eliminated
                                    :place sudoku-solve-placed)
               by #'cddr
               do (sudoku-solve--mark start (plist-get answer key) face))
      (when-let* ((exhibit (plist-get answer :exhibit)))
        (sudoku-solve--show-exhibit exhibit))
      (unless write (set-transient-map sudoku-solve--hint-map))
      (message "%s" (plist-get answer :text)))))

(provide 'sudoku-solve-hint)
;;; sudoku-solve-hint.el ends here
