;;; sudoku-solve-place.el --- Where a table can go  -*- lexical-binding: t; -*-

;; Copyright (C) 2026 The sudoku-solve authors
;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A new table must cut nothing in two.  In a program it goes in a comment,
;; where the syntax lets one stand.  Elsewhere it goes below the block, the
;; drawer or the planning line that Org finds there.
;;
;; A spot is (DISTANCE MARGIN OPEN CLOSE).  The table follows the line that ends
;; DISTANCE after point.  Each of its lines starts with MARGIN, or if that is
;; nil with the puzzle's own, and any lines OPEN and CLOSE go around it.

;;; Code:

(require 'cl-lib)
(require 'subr-x)

(defvar org-element-all-elements)
(declare-function org-element-map "org-element")
(declare-function org-element-parse-buffer "org-element")
(declare-function org-element-property "org-element")
(declare-function org-element-type "org-element")

(defun sudoku-solve--spot-finder ()
  "Return a function that gives the first spot from point on.
Point is at the end of a line, and further down at each call."
  (let ((section (list 0)))
    (lambda ()
      (if (or (derived-mode-p 'prog-mode) (sudoku-solve--in-comment-p))
          (sudoku-solve--spot-in-code)
        (sudoku-solve--spot-in-org section)))))

(defun sudoku-solve--in-comment-p ()
  "Return non-nil if the line before point ends in a comment, or with one."
  (and comment-start
       (not (derived-mode-p 'org-mode))
       (save-excursion
         (skip-chars-backward " \t")
         (or (nth 4 (syntax-ppss))
             (nth 4 (syntax-ppss (max (line-beginning-position)
                                      (- (point) (length comment-end)))))))))

(defun sudoku-solve--indentation ()
  "Return the white space at the start of this line."
  (save-excursion
    (forward-line 0)
    (looking-at "[ \t]*")
    (match-string-no-properties 0)))

;;;; Programs

(defun sudoku-solve--code-p (beg end)
  "Return non-nil if the grid on the lines from BEG to END is a program's data."
  (let ((before (syntax-ppss beg)))
    (and (not (nth 4 (syntax-ppss end)))
         (or (nth 3 before)
             (> (car before) 0)
             (re-search-backward "[][(){},\"']" beg t)))))

(defun sudoku-solve--spot-in-code ()
  "Return the first spot from point on where a comment can stand."
  (when (or (not comment-start) (string-search "json" (symbol-name major-mode)))
    (user-error "%s has no comments, and a table would break the code; \
copy the grid to another buffer" major-mode))
  (let ((from (point)))
    (while (and (not (eobp))
                (or (eq (char-before) ?\\)
                    (nth 8 (save-excursion (syntax-ppss (1+ (point)))))))
      (end-of-line 2))
    (when (and (eobp) (nth 3 (syntax-ppss)))
      (user-error "A string is not closed, so no comment can hold the table"))
    (let ((distance (- (point) from)) (open (string-trim comment-start)))
      (if (string-blank-p comment-end)
          (list distance
                (concat (sudoku-solve--indentation) open
                        (and (length= open 1)
                             (make-string comment-add (aref open 0)))
                        " "))
        (list distance (sudoku-solve--indentation)
              open (string-trim comment-end))))))

;;;; Org

(defconst sudoku-solve--container-regexp
  (rx bol (* blank)
      (or "#+begin" "#+RESULTS" ":END:" "SCHEDULED:" "DEADLINE:" "CLOSED:"))
  "Matches where it is worth loading Org to ask it.")

(defconst sudoku-solve--container-types
  '( center-block comment-block drawer dynamic-block example-block export-block
     planning property-drawer quote-block special-block src-block table
     verse-block)
  "The Org elements that a new table must not go into.")

(defun sudoku-solve--attached-p (element)
  "Return non-nil if nothing may part the Org ELEMENT from what is above it."
  (or (memq (org-element-type element) '(planning property-drawer))
      (org-element-property :results element)
      (equal (org-element-property :key element) "RESULTS")))

(defun sudoku-solve--container (element)
  "Return (BEG END INDENTATION) for the Org ELEMENT, if it must stay whole."
  (cl-flet ((text-end (property)
              (goto-char (org-element-property property element))
              (skip-chars-backward " \t\n")
              (line-end-position)))
    (when-let* ((beg (cond ((sudoku-solve--attached-p element)
                            (text-end :begin))
                           ((memq (org-element-type element)
                                  sudoku-solve--container-types)
                            (org-element-property :begin element)))))
      (list beg (text-end :end) (sudoku-solve--indentation)))))

(defun sudoku-solve--containers (beg end)
  "Return the containers in the section from BEG to END, in order."
  (if (derived-mode-p 'org-mode)
      (save-restriction
        (require 'org-element)
        (narrow-to-region beg end)
        (org-element-map (org-element-parse-buffer 'element)
            org-element-all-elements
          #'sudoku-solve--container))
    (let ((text (buffer-substring-no-properties beg end)))
      (with-temp-buffer
        (insert text)
        (delay-mode-hooks (org-mode))
        (mapcar (pcase-lambda (`(,from ,to ,indentation))
                  (list (+ from beg -1) (+ to beg -1) indentation))
                (sudoku-solve--containers 1 (point-max)))))))

(defun sudoku-solve--spot-in-org (section)
  "Return the first spot from point on that is inside nothing of Org's.
SECTION is (END . CONTAINERS), and is kept up to date: to ask Org
about each grid would parse a section once for each."
  (let ((from (point)) (to (point)) (margin nil) (case-fold-search t))
    (when (>= from (car section))
      (let ((end (if (re-search-forward "^\\*+ " nil 'move)
                     (match-beginning 0)
                   (point)))
            (beg (progn (goto-char from)
                        (re-search-backward "^\\*+ " nil 'move)
                        (point))))
        (setcar section end)
        (setcdr section
                (and (re-search-forward sudoku-solve--container-regexp end t)
                     (sudoku-solve--containers beg end)))))
    (while (and (cdr section) (<= (car (cadr section)) to))
      (pcase-let ((`(,_ ,end ,indentation) (pop (cdr section))))
        (when (> end to) (setq to end margin indentation))))
    (list (- to from) margin)))

(provide 'sudoku-solve-place)
;;; sudoku-solve-place.el ends here
