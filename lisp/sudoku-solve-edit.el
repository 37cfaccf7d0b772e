;;; sudoku-solve-edit.el --- Rewrite grids  -*- lexical-binding: t; -*-

;; Copyright (C) 2026 The sudoku-solve authors
;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Solving the grids in a buffer, stepping through solutions, and converting.

;;; Code:

(require 'cl-lib)
(require 'map)
(require 'sudoku-solve-change)

(defcustom sudoku-solve-table-style 'boxes
  "The Org table that a solution is written as.
A table that has one cell a column is always filled in as it stands."
  :type '(choice (const :tag "A column for each stack of boxes" boxes)
                 (const :tag "A column for each cell" cells))
  :safe #'symbolp
  :group 'sudoku-solve)

;;;; Solving

(defvar-local sudoku-solve--shown nil
  "(SOLUTION PLACE ORIGIN), if the grid just solved has several solutions.
SOLUTION is the module's record of the one that is at the marker PLACE.
ORIGIN marks its puzzle, if that has stayed above it.")

(defun sudoku-solve--solve (passage end keep)
  "Solve the grid at the offset of PASSAGE, or all on the lines up to END.
With KEEP, put the solutions below their puzzles.  Return how many
grids were left unsolved."
  (pcase-let* ((start (sudoku-solve--passage-start passage))
               ((map :edits :solved :failed :summary :shown :kept
                     :origin (:first-fault fault))
                (sudoku-solve--ask
                 "Solving..." 'sudoku-core--solve-text passage
                 (sudoku-solve--host passage) (and end (- end start))
                 sudoku-solve-table-style keep))
               (`(,culprit ,square ,puzzle)
                (mapcar (lambda (at) (and at (copy-marker (+ start at))))
                        (list (cadr fault) (cadr kept) origin)))
               (place (caar (sudoku-solve--edit passage edits)))
               (sentences
                (list (substitute-command-keys summary)
                      (and fault (sudoku-solve--show-fault
                                  (- culprit (cadr fault)) fault))
                      (and kept (format-message
                                 (car kept)
                                 (sudoku-solve--place-name square))))))
    (setq sudoku-solve--shown (and shown place (list shown place puzzle)))
    (funcall (if (zerop solved) #'user-error #'message)
             "%s" (string-join (delq nil sentences) ".  "))
    failed))

;;;###autoload
(defun sudoku-solve-buffer (&optional keep)
  "Solve every sudoku in the buffer, or in the region if it is active.
Each grid becomes an Org table in `sudoku-solve-table-style'.  A
grid that cannot be read or solved stays as it is, and point goes
to the first such fault.  With prefix argument KEEP, each puzzle
stays too, and its solution goes below it."
  (interactive "*P")
  (barf-if-buffer-read-only)
  (let ((beg (copy-marker (if (use-region-p) (region-beginning) (point-min))))
        (end (copy-marker (if (use-region-p) (region-end) (point-max)))))
    (sudoku-solve--command
      (sudoku-solve--solve
       (sudoku-solve--passage beg (sudoku-solve--attributes-start beg))
       end keep))))

;;;###autoload
(defun sudoku-solve-at-point (&optional keep)
  "Solve the sudoku at point, as `sudoku-solve-buffer' does with KEEP."
  (interactive "*P")
  (barf-if-buffer-read-only)
  (sudoku-solve--command
    (sudoku-solve--solve (sudoku-solve--passage) nil keep)))

;;;; Stepping

(defvar sudoku-solve--step-map
  (let ((map (make-sparse-keymap)))
    (define-key map "n" #'sudoku-solve-next)
    (define-key map "p" #'sudoku-solve-previous)
    map)
  "The keys that go on stepping through solutions.")

(defun sudoku-solve--step (by)
  "Replace the solution on show with the one that is BY after it.
Return nil if none is on show, or if point is on another puzzle."
  (pcase-let ((`(,solution ,place ,origin) sudoku-solve--shown))
    (when-let* (((and place (<= (point-min) place (point-max))))
                (answer (sudoku-solve--perform
                         "Solving..." 'sudoku-core--step (sudoku-solve--passage)
                         solution (1- place) (and origin (1- origin)) by)))
      (sudoku-solve--mark 0 (plist-get answer :tracked) 'sudoku-solve-marked)
      (setcar sudoku-solve--shown (plist-get answer :shown))
      (set-transient-map sudoku-solve--step-map))))

;;;###autoload
(defun sudoku-solve-next (&optional count)
  "Show the next solution of the grid just solved, or the COUNTth next.
Mark the cells that change.  Then the keys n and p step on.
If no solution is on show, or point is on another puzzle, solve
the grid at point."
  (interactive "*p")
  (cl-check-type count (or null fixnum))
  (sudoku-solve--command
    (unless (sudoku-solve--step (or count 1))
      (sudoku-solve--solve (sudoku-solve--passage) nil nil)
      (unless sudoku-solve--shown (message "Showing solution 1 of 1"))
      (sudoku-solve--step 0))))

;;;###autoload
(defun sudoku-solve-previous (&optional count)
  "Show the previous solution of the grid just solved, or the COUNTth previous."
  (interactive "*p")
  (sudoku-solve-next (- (or count 1))))

;;;; Smaller changes

(autoload 'sudoku-solve--show-grid "sudoku-solve-picture")

;;;###autoload
(defun sudoku-solve-cell ()
  "Fill in the cell at point, and no other."
  (interactive "*")
  (sudoku-solve--command
    (sudoku-solve--perform "Solving..." 'sudoku-core--reveal
                           (sudoku-solve--passage))))

;;;###autoload
(defun sudoku-solve-convert (style)
  "Rewrite the grid at point in STYLE, a style of `sudoku-solve-format'.
If the new form cannot hold all that the old one does, it goes below.
The style `svg' is shown as a picture, and changes no text."
  (interactive
   (list (intern (completing-read "Convert to style: "
                                  '( boxes cells line grid unicode csv sdk latex
                                     pencil sukaku fpuzzles svg tikz)
                                  nil t))))
  (sudoku-solve--command
    (if (eq style 'svg)
        (sudoku-solve--show-grid)
      (let ((passage (sudoku-solve--passage)))
        (sudoku-solve--perform "Solving..." 'sudoku-core--convert passage
                               (sudoku-solve--host passage) style)))))

(provide 'sudoku-solve-edit)
;;; sudoku-solve-edit.el ends here
