;;; sudoku-solve-hint.el --- Help without spoiling  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; `sudoku-solve-describe' sums up the grid at point, and `sudoku-solve-hint'
;; gives away its next deduction by degrees.

;;; Code:

(require 'sudoku-solve-change)

(defface sudoku-solve-placed '((t :inherit success :inverse-video t))
  "Face for the digit that a deduction places."
  :group 'sudoku-solve)

(defface sudoku-solve-eliminated '((t :inherit warning :inverse-video t))
  "Face for the candidates that a deduction rules out."
  :group 'sudoku-solve)

(defun sudoku-solve--mark-step (start step)
  "Mark the pattern and the outcome of STEP, whose spans count from START."
  (sudoku-solve--mark start (plist-get step :pattern) 'sudoku-solve-marked)
  (sudoku-solve--mark start (plist-get step :eliminate) 'sudoku-solve-eliminated)
  (sudoku-solve--mark start (plist-get step :place) 'sudoku-solve-placed))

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

(defvar-local sudoku-solve--hinted nil
  "(TEXTS . COUNT): the sentences of the last hint, and how often it was given.")

(defun sudoku-solve--give-hint (start path)
  "Give away a little more of PATH than last time; its spans count from START."
  (let* ((texts (mapcar (lambda (step) (plist-get step :text)) path))
         (count (if (equal texts (car sudoku-solve--hinted)) (1+ (cdr sudoku-solve--hinted)) 0))
         (degree (% count (* 3 (length path))))
         (step (nth (/ degree 3) path))
         (prefix (if (cdr path) (format "Step %d of %d: " (1+ (/ degree 3)) (length path)) "")))
    (setq sudoku-solve--hinted (cons texts count))
    (pcase (% degree 3)
      (0 (message "%sLook for: %s (repeat to see where)" prefix (plist-get step :name)))
      (1 (sudoku-solve--mark start (plist-get step :pattern) 'sudoku-solve-marked)
         (message "%sLook at the marked cells: %s (repeat to see why)"
                  prefix (plist-get step :name)))
      (2 (sudoku-solve--mark-step start step)
         (message "%s%s" prefix (plist-get step :text))))))

;;;###autoload
(defun sudoku-solve-hint (&optional write)
  "Hint at the next deduction in the grid at point, more plainly each time.
First name the technique, then mark the place, and then give the
reason, for each step up to the next digit.  With prefix argument
WRITE, write that digit.  A mistake in the grid is pointed out first."
  (interactive "P")
  (when write (barf-if-buffer-read-only))
  (sudoku-solve--command
    (let* ((passage (sudoku-solve--passage))
           (start (sudoku-solve--passage-start passage))
           (answer (sudoku-solve--ask "Deducing..." 'sudoku-core--hint passage write))
           (steps (plist-get answer :steps)))
      (if (not write)
          (sudoku-solve--give-hint start steps)
        (sudoku-solve--edit passage (plist-get answer :edits))
        (setq sudoku-solve--hinted nil)
        (message "%s" (plist-get (car (last steps)) :text))))))

(provide 'sudoku-solve-hint)
;;; sudoku-solve-hint.el ends here
