;;; sudoku-solve-print.el --- Sudoku on paper  -*- lexical-binding: t; -*-

;; Copyright (C) 2026 The sudoku-solve authors
;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; `sudoku-solve-sheet' writes pages of puzzles to print, and
;; `sudoku-solve-export-mode' has Org export tables as pictures.

;;; Code:

(require 'sudoku-solve-new)

(declare-function org-element-create "org-element")
(declare-function org-element-map "org-element")
(declare-function org-element-property "org-element")
(declare-function org-element-set-element "org-element")
(declare-function org-export-derived-backend-p "ox")
(declare-function org-export-get-caption "ox")
(defvar org-export-filter-parse-tree-functions)

(defun sudoku-solve--grids-from (at beg end)
  "Return the plists of `sudoku-core--puzzles' from AT on, between BEG and END."
  (sudoku-solve--for-user
    (plist-get (sudoku-solve--ask "Reading..." 'sudoku-core--puzzles
                                  (sudoku-solve--passage at beg end))
               :grids)))

;;;; Sheets

(defun sudoku-solve--read-sheet-arguments ()
  "Ask for the arguments of `sudoku-solve-sheet'."
  (sudoku-solve--for-user
    (list (or (unless current-prefix-arg
                (mapcar (lambda (grid) (plist-get grid :puzzle))
                        (sudoku-solve--grids-from (point-min) 1 (point-max))))
              (cl-loop with count = (read-number "Number of new puzzles: " 4)
                       with kind = (sudoku-solve--read-kind nil)
                       repeat count
                       collect (sudoku-solve--make-puzzle kind nil nil)))
          (read-file-name "Write the sheet to (.html or .tex): " nil nil nil
                          "sudoku.html")
          :per-page (string-to-number
                     (completing-read (format-prompt "Puzzles on a page" 4)
                                      '("1" "2" "4" "6") nil t nil nil "4"))
          :answers t)))

;;;###autoload
(cl-defun sudoku-solve-sheet (puzzles file &key per-page answers)
  "Write pages of PUZZLES to print, as one .html or .tex FILE.
PUZZLES is a list of puzzles, or of plists from `sudoku-solve-parse'.
PER-PAGE is 1, 2, 6 or by default 4.  With ANSWERS, the solutions
follow at the back.

As a command, take the grids of this buffer.  If it has none, or with
a prefix argument, make new puzzles."
  (interactive (sudoku-solve--read-sheet-arguments))
  (let ((text (sudoku-solve--call
               "Rating..." 'sudoku-core--sheet (vconcat puzzles)
               (intern (downcase (or (file-name-extension file) "")))
               per-page answers))
        (coding-system-for-write 'utf-8))
    (write-region text nil file nil nil nil (called-interactively-p 'any))
    file))

;;;; Export

(defun sudoku-solve--figure (table picture format)
  "Return an Org element to show PICTURE in FORMAT in place of TABLE.
It has the table's name and caption, so that links to it still work."
  (let ((caption (org-export-get-caption table))
        (kept (cl-loop for key in '(:name :caption :post-blank)
                       nconc (list key (org-element-property key table)))))
    (apply #'org-element-create 'special-block
           `(:type ,(if (or caption (eq format 'html)) "figure" "center")
                   ,@kept)
           (org-element-create
            'export-block
            (list :type (if (eq format 'html) "HTML" "LATEX")
                  :value (format (if (eq format 'html) "<p>%s</p>\n"
                                   "\\centering\n%s\n")
                                 picture)))
           (and caption (eq format 'html)
                (list (apply #'org-element-create 'paragraph nil caption))))))

(defun sudoku-solve--export-tables (tree backend info)
  "Return the Org TREE with a picture for each table that has attribute lines.
BACKEND and INFO are as for `org-export-filter-parse-tree-functions'."
  (when-let* ((format (cond ((org-export-derived-backend-p backend 'html) 'html)
                            ((org-export-derived-backend-p backend 'latex)
                             'tex)))
              (beg 1))
    (dolist (table (org-element-map tree 'table #'identity))
      (let ((at (org-element-property :post-affiliated table))
            (end (org-element-property :end table))
            (header (or (plist-get info :latex-header) "")))
        (when-let* (((< beg end))
                    ((save-excursion
                       (goto-char beg)
                       (re-search-forward sudoku-solve--attribute-regexp
                                          end t)))
                    (grid (car (sudoku-solve--grids-from at beg end)))
                    ((plist-get grid :declared))
                    (picture (sudoku-solve-format
                              (plist-get grid :puzzle)
                              (if (eq format 'html) 'svg 'tikz))))
          (org-element-set-element
           table (sudoku-solve--figure table picture format))
          (unless (string-search "{tikz}" header)
            (plist-put info :latex-header
                       (concat header "\n\\usepackage{tikz}"))))
        (setq beg end))))
  tree)

;;;###autoload
(define-minor-mode sudoku-solve-export-mode
  "Have Org export each table that has an attribute line as a picture.
That is inline SVG in HTML, and TikZ in LaTeX."
  :global t
  :group 'sudoku-solve
  (if sudoku-solve-export-mode
      (add-hook 'org-export-filter-parse-tree-functions
                #'sudoku-solve--export-tables)
    (remove-hook 'org-export-filter-parse-tree-functions
                 #'sudoku-solve--export-tables)))

(provide 'sudoku-solve-print)
;;; sudoku-solve-print.el ends here
