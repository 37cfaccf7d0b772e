;;; sudoku-solve-explain.el --- Browse all the deductions of a puzzle  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; One window lists the steps, a line each.  Another shows the step at point:
;; the board before it, with its candidates, its pattern and its reason.

;;; Code:

(require 'sudoku-solve-hint)

(defconst sudoku-solve--board-buffer "*Sudoku board*")

(defvar-local sudoku-solve--explained nil
  "The step that the board shows.")

(defun sudoku-solve--dim-candidates ()
  "Set the candidates on the board in this buffer apart from its digits."
  (goto-char (point-min))
  (while (re-search-forward "{[[:alnum:]]*}\\|[[:alnum:]]\\{2,\\}\\|\\([[:alnum:]]\\)" nil t)
    (put-text-property (match-beginning 0) (point) 'face (if (match-beginning 1) 'bold 'shadow))))

(defun sudoku-solve--show-board ()
  "Show the board of the step at point."
  (when-let* ((step (get-text-property (line-beginning-position) 'sudoku-solve--step))
              ((not (eq step sudoku-solve--explained))))
    (setq sudoku-solve--explained step)
    (with-current-buffer (get-buffer-create sudoku-solve--board-buffer)
      (let ((inhibit-read-only t))
        (erase-buffer)
        (special-mode)
        (insert (plist-get step :board))
        (sudoku-solve--dim-candidates)
        (goto-char (point-max))
        (let ((sentence (point)))
          (insert "\n" (plist-get step :text) ".")
          (let ((fill-column 78)) (fill-region (1+ sentence) (point))))
        (setq truncate-lines t)
        (sudoku-solve--mark-step (point-min) step)
        (goto-char (point-min)))
      (when-let* ((window (display-buffer (current-buffer)
                                          '((display-buffer-reuse-window
                                             display-buffer-in-direction)
                                            (direction . above)))))
        ;; Only ever grow, so that the list does not jump about.
        (fit-window-to-buffer window nil (and (window-parameter window 'sudoku-solve--fitted)
                                              (window-height window)))
        (set-window-parameter window 'sudoku-solve--fitted t)))))

(defun sudoku-solve--quit-explanation ()
  "Put away the explanation and its board."
  (interactive)
  (when (get-buffer sudoku-solve--board-buffer)
    (quit-windows-on sudoku-solve--board-buffer t))
  (quit-window))

(defvar sudoku-solve--explain-mode-map
  (let ((map (make-sparse-keymap)))
    (define-key map "n" #'next-line)
    (define-key map "p" #'previous-line)
    (define-key map "q" #'sudoku-solve--quit-explanation)
    map))

(define-derived-mode sudoku-solve--explain-mode special-mode "Sudoku steps"
  "Major mode for the steps that solve a sudoku."
  :interactive nil
  (setq truncate-lines t)
  (hl-line-mode)
  (add-hook 'post-command-hook #'sudoku-solve--show-board nil t))

;;;###autoload
(defun sudoku-solve-explain ()
  "List the deductions that solve the grid at point, and show each on the board."
  (interactive)
  (sudoku-solve--command
    (let ((answer (sudoku-solve--ask "Deducing..." 'sudoku-core--explain
                                     (sudoku-solve--passage)))
          (inhibit-read-only t))
      (pop-to-buffer-same-window "*Sudoku steps*")
      (erase-buffer)
      (sudoku-solve--explain-mode)
      (setq header-line-format (plist-get answer :summary))
      (dolist (step (plist-get answer :steps))
        (insert (propertize (format "%4.1f  %s  %s\n" (plist-get step :rating)
                                    (propertize (format "%-18s" (plist-get step :name))
                                                'face 'font-lock-keyword-face)
                                    (plist-get step :text))
                            'sudoku-solve--step step)))
      (goto-char (point-min))
      (sudoku-solve--show-board))))

(provide 'sudoku-solve-explain)
;;; sudoku-solve-explain.el ends here
