;;; sudoku-solve-mode.el --- Help as you type  -*- lexical-binding: t; -*-

;; Copyright (C) 2026 The sudoku-solve authors
;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A minor mode that shows clashes through Flymake and candidates through ElDoc,
;; and sets the clues apart.  It reads only the text near point or on screen,
;; never searches, and stays quiet until the module is built.

;;; Code:

(require 'easymenu)
(require 'flymake)
(require 'sudoku-solve)
(require 'sudoku-solve-picture)

(defconst sudoku-solve--live-limit 20000
  "How many characters are read on either side, to find rules and rows.")

;;;; Reading near point

(defun sudoku-solve--nearby (beg end)
  "Return a passage that reaches well past BEG and END, with the offset of BEG.
It starts between two grids if it can, and else between two lines."
  (save-excursion
    (save-restriction
      (widen)
      (goto-char (max 1 (- beg sudoku-solve--live-limit)))
      (let ((halfway (/ (+ (point) beg) 2)))
        (or (bobp)
            (re-search-forward "\n\n\\|[a-z]\\{3\\}[.:]?\n" halfway t)
            (search-forward "\n" halfway t)))
      (sudoku-solve--passage
       beg (point) (min (point-max) (+ end sudoku-solve--live-limit))))))

(defun sudoku-solve--ask-quietly (function beg end)
  "Call the module's FUNCTION on the text near BEG and END.
Return its plist, with the :start that its offsets count from.  Return nil
if the module is not built, as the user has not asked for a build."
  (ignore-error sudoku-solve-error
    (unless (sudoku-solve--try-to-load)
      (let ((passage (sudoku-solve--nearby beg end)))
        (cl-list* :start (sudoku-solve--passage-start passage)
                  (sudoku-solve--call-on nil function passage))))))

(defun sudoku-solve--lines-away (lines)
  "Return the start of the line that is LINES from point, but not too far."
  (save-excursion
    (re-search-forward
     "\n" (max 1 (+ (point) (* (cl-signum lines) sudoku-solve--live-limit)))
     'move lines)
    (point)))

(defun sudoku-solve--eldoc (&rest _)
  "Return the candidates of the blank cell at point, if there is one."
  (plist-get
   (sudoku-solve--ask-quietly 'sudoku-core--candidates-at (point) (point))
   :text))

(defun sudoku-solve--show-clues (beg end)
  "Give their face to the clues between BEG and END."
  ;; Font Lock hands over whole lines, which may be far longer than a screen.
  (setq end (min end (+ beg sudoku-solve--live-limit)))
  (remove-overlays beg end 'sudoku-solve--clue t)
  (when (save-excursion
          (goto-char (- beg sudoku-solve--live-limit))
          (re-search-forward sudoku-solve--attribute-regexp end t))
    (pcase-let (((map :start :clues)
                 (sudoku-solve--ask-quietly 'sudoku-core--lint beg end)))
      (pcase-dolist (`(,from . ,to) clues)
        (when (<= beg (+ start from) (1- end))
          (let ((overlay (make-overlay (+ start from) (+ start to) nil t)))
            (overlay-put overlay 'sudoku-solve--clue t)
            (overlay-put overlay 'evaporate t)
            (overlay-put overlay 'priority -1)
            (overlay-put overlay 'face 'sudoku-solve-clue)))))))

;;;; Flymake

(defvar sudoku-solve-mode)

(defvar-local sudoku-solve--checked nil
  "(BEG . END): while point stays between them, the last check covers it.")

(defun sudoku-solve--flymake (report &rest _)
  "Call REPORT with the clashes and the near misses around point."
  (pcase-let* ((beg (sudoku-solve--lines-away -60))
               (end (sudoku-solve--lines-away 60))
               ((map :start :faults)
                (and sudoku-solve-mode
                     (sudoku-solve--ask-quietly 'sudoku-core--lint beg end)))
               (diagnostics nil))
    (setq sudoku-solve--checked (cons (sudoku-solve--lines-away -20)
                                      (sudoku-solve--lines-away 20)))
    (pcase-dolist ((map :message :at :readable :culprits) faults)
      (dolist (span (or culprits (list (cons at at))))
        (pcase-let ((`(,from . ,to) (sudoku-solve--bounds start span)))
          (when (<= from end)
            (push (flymake-make-diagnostic
                   (current-buffer) from to (if readable :error :warning)
                   message)
                  diagnostics)))))
    (funcall report (nreverse diagnostics))))

(defun sudoku-solve--check ()
  "Have Flymake run our checker now, and no other."
  (let ((flymake-diagnostic-functions '(sudoku-solve--flymake)))
    (flymake-start)))

(defvar-local sudoku-solve--other-checkers nil
  "(CHECKERS) while Flymake is on for this mode alone.
CHECKERS is the value that `flymake-diagnostic-functions' gets back.
They must not run, as some would run the buffer's code.")

(defun sudoku-solve--hold-back-checkers ()
  "Move all checkers but ours to `sudoku-solve--other-checkers'."
  (cl-callf seq-union (car sudoku-solve--other-checkers)
    (if (local-variable-p 'flymake-diagnostic-functions)
        flymake-diagnostic-functions
      '(t)))
  (setq-local flymake-diagnostic-functions (list #'sudoku-solve--flymake)))

(defun sudoku-solve--release-flymake ()
  "Give Flymake its other checkers back."
  (when sudoku-solve--other-checkers
    (sudoku-solve--hold-back-checkers)
    (setq-local flymake-diagnostic-functions
                (car (cl-shiftf sudoku-solve--other-checkers nil)))
    (remove-hook 'flymake-mode-hook #'sudoku-solve--release-flymake t)))

(defun sudoku-solve--follow-point ()
  "Check again if point has left what was checked."
  ;; A mode's hook may have added a checker since.
  (when sudoku-solve--other-checkers (sudoku-solve--hold-back-checkers))
  (unless (and sudoku-solve--checked
               (<= (car sudoku-solve--checked) (point)
                   (cdr sudoku-solve--checked)))
    (sudoku-solve--check)))

;;;; The mode

(defvar sudoku-solve-mode-map (make-sparse-keymap)
  "Keymap of `sudoku-solve-mode', which holds only its menu.")

(easy-menu-define nil sudoku-solve-mode-map nil
  '("Sudoku"
    ["Play" sudoku-solve-play]
    ["Hint" sudoku-solve-hint]
    ["Reveal Cell" sudoku-solve-cell]
    ["Describe" sudoku-solve-describe]
    ["Explain" sudoku-solve-explain]
    ["Show Search" sudoku-solve-show-search]
    "--"
    ["Solve Grid" sudoku-solve-at-point]
    ["Solve Buffer" sudoku-solve-buffer]
    ["Next Solution" sudoku-solve-next]
    ["Previous Solution" sudoku-solve-previous]
    "--"
    ["New Puzzle..." sudoku-solve-new]
    ["Convert..." sudoku-solve-convert]
    ["Print Sheet..." sudoku-solve-sheet]
    ["Solve File..." sudoku-solve-file]))

(defvar-local sudoku-solve--borrowed-eldoc nil
  "Whether `sudoku-solve-mode' turned ElDoc on, and so must turn it off.")

(defun sudoku-solve--start-live-help ()
  "Set up `sudoku-solve-mode' in this buffer."
  (add-hook 'flymake-diagnostic-functions #'sudoku-solve--flymake nil t)
  (add-hook 'eldoc-documentation-functions #'sudoku-solve--eldoc nil t)
  (add-hook 'post-command-hook #'sudoku-solve--follow-point nil t)
  (unless flymake-mode
    (setq sudoku-solve--other-checkers (list nil))
    (sudoku-solve--hold-back-checkers)
    (let ((flymake-mode-hook nil) (flymake-start-on-flymake-mode nil))
      (flymake-mode))
    ;; Whoever switches Flymake next wants it for themselves.
    (add-hook 'flymake-mode-hook #'sudoku-solve--release-flymake nil t))
  (unless eldoc-mode
    (setq sudoku-solve--borrowed-eldoc t)
    (eldoc-mode))
  ;; ElDoc speaks only after the commands that it knows to move point.
  (eldoc-add-command 'org-cycle 'org-shifttab 'org-return 'orgtbl-tab
                     'org-table-next-field 'org-table-previous-field
                     'org-delete-backward-char 'org-delete-char)
  (jit-lock-register #'sudoku-solve--show-clues t)
  (jit-lock-refontify)
  (sudoku-solve--check))

(defun sudoku-solve--stop-live-help ()
  "Leave this buffer as `sudoku-solve-mode' found it."
  (sudoku-solve--check)
  (when sudoku-solve--other-checkers
    (sudoku-solve--release-flymake)
    (let ((flymake-mode-hook nil)) (flymake-mode -1)))
  (remove-hook 'flymake-diagnostic-functions #'sudoku-solve--flymake t)
  (remove-hook 'eldoc-documentation-functions #'sudoku-solve--eldoc t)
  (remove-hook 'post-command-hook #'sudoku-solve--follow-point t)
  (when (cl-shiftf sudoku-solve--borrowed-eldoc nil) (eldoc-mode -1))
  (jit-lock-unregister #'sudoku-solve--show-clues)
  (save-restriction
    (widen)
    (remove-overlays nil nil 'sudoku-solve--clue t)))

;;;###autoload
(define-minor-mode sudoku-solve-mode
  "Show clashes, candidates and clues in the sudoku grids of this buffer."
  :lighter " Sudoku"
  :group 'sudoku-solve
  (if sudoku-solve-mode
      (sudoku-solve--start-live-help)
    (sudoku-solve--stop-live-help)))

(provide 'sudoku-solve-mode)
;;; sudoku-solve-mode.el ends here
