;;; sudoku-solve-explain.el --- Give hints  -*- lexical-binding: t; -*-

;; Copyright (C) 2026 The sudoku-solve authors
;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; `sudoku-solve-describe' sums up the grid at point, `sudoku-solve-hint' gives
;; away its next step by degrees, and `sudoku-solve-explain' lists them all.

;;; Code:

(require 'sudoku-solve-change)
(require 'sudoku-solve-picture)

;;;; Hints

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

;;;; All the steps

(defun sudoku-solve--show-step ()
  "Show the picture of the step at point, unless it is on show."
  (when-let* ((step (get-text-property (line-beginning-position)
                                       'sudoku-solve--step))
              ((not (eq step (plist-get sudoku-solve--picture :step)))))
    (setq sudoku-solve--picture
          (cl-list* :step step
                    (sudoku-solve--show-exhibit
                     step '(( display-buffer-reuse-window
                              display-buffer-in-direction)
                            (direction . above) (window-height . 0.75)))))))

(defun sudoku-solve-explain-quit ()
  "Put away the explanation and its picture."
  (interactive nil sudoku-solve-explain-mode)
  (when (get-buffer sudoku-solve--picture-buffer)
    (quit-windows-on sudoku-solve--picture-buffer t))
  (quit-window))

(defvar sudoku-solve-explain-mode-map
  (let ((map (make-sparse-keymap)))
    (define-key map "n" #'next-line)
    (define-key map "p" #'previous-line)
    (define-key map "t" #'sudoku-solve-technique-help)
    (define-key map "q" #'sudoku-solve-explain-quit)
    map)
  "Keymap of `sudoku-solve-explain-mode'.")

(define-derived-mode sudoku-solve-explain-mode special-mode "Sudoku steps"
  "Major mode for the steps that solve a sudoku."
  :interactive nil
  (setq truncate-lines t)
  (hl-line-mode)
  (add-hook 'post-command-hook #'sudoku-solve--show-step nil t))

;;;###autoload
(defun sudoku-solve-explain ()
  "List each step that solves the grid at point, and show it in a picture."
  (interactive)
  (sudoku-solve--command
    (let ((answer (sudoku-solve--ask "Deducing..." 'sudoku-core--explain
                                     (sudoku-solve--passage)))
          (inhibit-read-only t))
      (pop-to-buffer-same-window "*Sudoku steps*")
      (erase-buffer)
      (sudoku-solve-explain-mode)
      (setq header-line-format (plist-get answer :summary))
      (pcase-dolist (`(,rating ,name ,text ,step) (plist-get answer :steps))
        (insert (propertize
                 (format "%4.1f  %-18s  %s\n" rating
                         (propertize name 'face 'font-lock-keyword-face) text)
                 'sudoku-solve--step step)))
      (goto-char (point-min))
      (sudoku-solve--show-step))))

(provide 'sudoku-solve-explain)
;;; sudoku-solve-explain.el ends here
