;;; sudoku-solve-place.el --- Where a table can go  -*- lexical-binding: t; -*-

;; Copyright (C) 2026 The sudoku-solve authors
;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A new table must cut nothing in two.  In a program it goes in a comment,
;; where the syntax lets one stand.  Elsewhere it goes below the block, the
;; drawer or the planning line that Org finds there.
;;
;; A spot is a plist.  The table follows the line that ends :distance after
;; point.  Each of its lines starts with :margin, or if that is nil with the
;; puzzle's own.  The lines :open and :close, if any, go around it.

;;; Code:

(require 'cl-lib)
(require 'subr-x)

(defvar org-element-all-elements)
(declare-function org-element-map "org-element")
(declare-function org-element-parse-buffer "org-element")
(declare-function org-element-property "org-element")
(declare-function org-element-type "org-element")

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
          (list :distance distance
                :margin
                (concat (sudoku-solve--indentation) open
                        (and (length= open 1)
                             (make-string comment-add (aref open 0)))
                        " "))
        (list :distance distance :margin (sudoku-solve--indentation)
              :open open :close (string-trim comment-end))))))

;;;; Org

(defconst sudoku-solve--container-regexp
  (rx bol (* blank)
      (or "#+begin" "#+RESULTS" ":END:" "SCHEDULED:" "DEADLINE:" "CLOSED:"))
  "Matches where it is worth loading Org to ask it.")

(cl-defstruct (sudoku-solve--container
               (:constructor sudoku-solve--make-container) (:copier nil))
  "Lines from BEG to END that no table may go into, and their INDENTATION."
  beg end indentation)

(cl-defstruct (sudoku-solve--section
               (:constructor sudoku-solve--make-section) (:copier nil))
  "The END of an Org section, and those of its CONTAINERS not yet passed."
  (end 0) containers)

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

(defun sudoku-solve--as-container (element)
  "Return a container for the Org ELEMENT, if it must stay whole."
  (cl-flet ((text-end (property)
              (goto-char (org-element-property property element))
              (skip-chars-backward " \t\n")
              (line-end-position)))
    (when-let* ((beg (cond ((sudoku-solve--attached-p element)
                            (text-end :begin))
                           ((memq (org-element-type element)
                                  sudoku-solve--container-types)
                            (org-element-property :begin element)))))
      (sudoku-solve--make-container :beg beg :end (text-end :end)
                                    :indentation (sudoku-solve--indentation)))))

(defun sudoku-solve--containers (beg end)
  "Return the containers in the section from BEG to END, in order."
  (if (derived-mode-p 'org-mode)
      (save-restriction
        (require 'org-element)
        (narrow-to-region beg end)
        (org-element-map (org-element-parse-buffer 'element)
            org-element-all-elements
          #'sudoku-solve--as-container))
    (let ((text (buffer-substring-no-properties beg end)))
      (with-temp-buffer
        (delay-mode-hooks (org-mode))
        (insert text)
        (cl-loop for container in (sudoku-solve--containers 1 (point-max))
                 do (cl-incf (sudoku-solve--container-beg container) (1- beg))
                 do (cl-incf (sudoku-solve--container-end container) (1- beg))
                 collect container)))))

(defun sudoku-solve--enter-section (section)
  "Make SECTION the Org section at point."
  (let* ((case-fold-search t)
         (end (save-excursion
                (if (re-search-forward "^\\*+ " nil 'move)
                    (match-beginning 0)
                  (point))))
         (beg (progn (re-search-backward "^\\*+ " nil 'move) (point))))
    (setf (sudoku-solve--section-end section) end
          (sudoku-solve--section-containers section)
          (and (re-search-forward sudoku-solve--container-regexp end t)
               (sudoku-solve--containers beg end)))))

(defun sudoku-solve--spot-in-org (section)
  "Return the first spot from point on that is inside nothing of Org's.
SECTION lasts from call to call, so that each section is parsed once."
  (let ((from (point)) (to (point)) (margin nil))
    (when (>= from (sudoku-solve--section-end section))
      (sudoku-solve--enter-section section))
    (cl-loop for container in (sudoku-solve--section-containers section)
             while (<= (sudoku-solve--container-beg container) to)
             do (pop (sudoku-solve--section-containers section))
             when (> (sudoku-solve--container-end container) to)
             do (setq to (sudoku-solve--container-end container)
                      margin (sudoku-solve--container-indentation container)))
    (list :distance (- to from) :margin margin)))

;;;; Any buffer

(defun sudoku-solve--spot-finder ()
  "Return a function that gives the first spot from point on.
Point is at the end of a line, and further down at each call."
  (let ((section (sudoku-solve--make-section)))
    (lambda ()
      (if (or (derived-mode-p 'prog-mode) (sudoku-solve--in-comment-p))
          (sudoku-solve--spot-in-code)
        (sudoku-solve--spot-in-org section)))))

(provide 'sudoku-solve-place)
;;; sudoku-solve-place.el ends here
