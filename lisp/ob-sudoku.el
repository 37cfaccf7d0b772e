;;; ob-sudoku.el --- Org Babel blocks for sudoku  -*- lexical-binding: t; -*-

;; Copyright (C) 2026 The sudoku-solve authors
;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A `sudoku' block solves its body, or the table in `:var puzzle=NAME'.  It
;; takes `:rules', `:solutions' and `:file'.
;;
;; Babel hands over a table's value alone: it drops the attribute lines, and
;; turns cells such as 005 into numbers.  So the table is looked up again.

;;; Code:

(require 'org)
(require 'org-element)
(require 'sudoku-solve)

(defvar org-babel-default-header-args:sudoku
  '((:colnames . "no") (:exports . "both"))
  "Default header arguments of sudoku blocks.")

(defconst org-babel-header-args:sudoku '((rules . :any) (solutions . :any))
  "The header arguments that only sudoku blocks have.")

(add-to-list 'org-src-lang-modes '("sudoku" . text))

;;;; The source of a variable

(defun sudoku-solve--caller ()
  "Return the Org element that is being run, or nil."
  (org-with-point-at (or org-babel-current-src-block-location (point))
    (and (derived-mode-p 'org-mode) (org-element-context))))

(defun sudoku-solve--own-reference (caller variable params)
  "Return what VARIABLE is set to in the Org element CALLER, if that is sure.
PARAMS are those of the block, which CALLER may have called by name."
  (let ((info (pcase (org-element-type caller)
                ((or 'src-block 'inline-src-block)
                 (org-babel-get-src-block-info 'light caller))
                ((or 'babel-call 'inline-babel-call)
                 (org-babel-lob-get-info caller))))
        (regexp (format "\\` *%s *= *\\(.*\\)"
                        (regexp-quote (symbol-name variable)))))
    (when (and (equal (car info) "sudoku")
               ;; Babel silences the blocks that it calls by name.
               (seq-every-p
                (lambda (word)
                  (or (not (member word (alist-get :result-params params)))
                      (string-search word
                                     (alist-get :results (nth 2 info) ""))))
                '("silent" "none")))
      (cl-loop for assignment in (org-babel--get-vars (nth 2 info))
               when (and (stringp assignment) (string-match regexp assignment))
               return (string-trim (match-string 1 assignment))))))

(defun sudoku-solve--all-references ()
  "Return each name in this buffer, and each used here from another file."
  (org-with-point-at 1
    (cl-loop while (re-search-forward
                    (rx (or (seq bol (* blank) "#+" (or "NAME" "name") ":"
                                 (* blank) (group-n 1 (* nonl) graphic))
                            (group-n 1 (+ (not (any "=()," space))) ".org:"
                                     (+ (not (any "()," space))))))
                    nil t)
             collect (match-string-no-properties 1))))

(defun sudoku-solve--named-data (name)
  "Go to the element called NAME, as Babel would, and return its value."
  (let ((case-fold-search t))
    (goto-char (point-min))
    (cl-loop while (re-search-forward
                    (org-babel-named-data-regexp-for-name name) nil t)
             for element = (org-element-at-point)
             when (and (equal (org-element-property :name element) name)
                       (not (org-in-commented-heading-p)))
             do (goto-char (org-element-property :post-affiliated element))
             and return (org-babel-read-element element))))

(defun sudoku-solve--attribute-lines ()
  "Return the value of each attribute line of the grid after point."
  (let ((end (point)))
    (org-with-point-at (sudoku-solve--attributes-start end)
      (cl-loop while (re-search-forward sudoku-solve--attribute-regexp end t)
               collect (string-trim (buffer-substring-no-properties
                                     (point) (line-end-position)))))))

(defun sudoku-solve--source (reference value is-sure)
  "Return (ATTRIBUTE-LINES . PUZZLE) if REFERENCE is the source of VALUE.
IS-SURE means that it is, even if Babel took only part of it."
  (pcase-let* ((path (replace-regexp-in-string "\\[.*\\]\\'" "" reference))
               ((rx bos (? (let file (+ nonl)) ":") (let name (* nonl))) path))
    ;; Babel has just visited any file that it has read.
    (when-let* ((buffer (if file
                            (find-buffer-visiting
                             (expand-file-name
                              file (file-name-directory
                                    (or buffer-file-name default-directory))))
                          (current-buffer))))
      (with-current-buffer buffer
        (org-with-wide-buffer
         (when-let* ((data (sudoku-solve--named-data name)))
           (cond ((and (org-at-table-p) (listp value)
                       (equal (remq 'hline data) (remq 'hline value)))
                  (cons (sudoku-solve--attribute-lines)
                        (buffer-substring-no-properties
                         (point) (org-table-end))))
                 ((or is-sure (equal data value))
                  (cons (sudoku-solve--attribute-lines) value)))))))))

(defun sudoku-solve--variable-source (caller variable params)
  "Return (ATTRIBUTE-LINES . PUZZLE) for VARIABLE, one of Babel's PARAMS.
CALLER is the Org element that is being run."
  (let* ((own (sudoku-solve--own-reference caller (car variable) params))
         (sources
          (with-current-buffer (or org-babel-exp-reference-buffer
                                   (current-buffer))
            (delq nil (mapcar (lambda (reference)
                                (sudoku-solve--source
                                 reference (cdr variable) own))
                              (if own (list own)
                                (sudoku-solve--all-references)))))))
    (when (cdr (delete-dups (mapcar #'car sources)))
      (user-error "Cannot tell which of several equal tables is `%s', and \
their rules differ; name it in this block's own :var" (car variable)))
    (or (car sources) (cons nil (cdr variable)))))

(defun sudoku-solve--block-attributes (element)
  "Return the attribute lines of the Org ELEMENT, and of any called block."
  (seq-union
   (org-element-property :attr_sudoku element)
   (if-let* ((name (org-element-property :call element))
             (start (org-babel-find-named-block name)))
       (org-with-point-at start
         (sudoku-solve--block-attributes (org-element-at-point)))
     (when (and (org-element-property :language element)
                (org-string-nw-p (org-element-property :value element)))
       (org-with-point-at (or (org-element-property :post-affiliated element)
                              (org-element-property :begin element))
         (sudoku-solve--attribute-lines))))))

(defun sudoku-solve--block-puzzle (body params)
  "Return (ATTRIBUTE-LINES . PUZZLE) for the block with BODY and PARAMS."
  (org-with-point-at (or org-babel-current-src-block-location (point))
    (let* ((caller (sudoku-solve--caller))
           (variables (org-babel--get-vars params))
           (variable (or (assq 'puzzle variables)
                         (and (string-blank-p body) (car variables))))
           (source (cond ((not (consp variable)) (cons nil body))
                         ((not caller) (cons nil (cdr variable)))
                         (t (sudoku-solve--variable-source
                             caller variable params)))))
      (cons (cl-loop for line in (seq-union
                                  (car source)
                                  (sudoku-solve--block-attributes caller))
                     concat (format "#+ATTR_SUDOKU: %s\n" line))
            (cdr source)))))

(defun org-babel-edit-prep:sudoku (info)
  "Keep the commands out of this edit buffer if the block of INFO has rules."
  (when (or (assq :rules (nth 2 info))
            (with-current-buffer (org-src-source-buffer)
              (sudoku-solve--block-attributes (org-element-context))))
    (setq sudoku-solve--refusal "The block's rules are in its Org buffer")))

;;;; Running a block

;;;###autoload
(defun org-babel-expand-body:sudoku (body params)
  "Return the puzzle of the block with BODY and PARAMS, and its attribute lines.
This is what `:cache' watches."
  (pcase-let ((`(,lines . ,puzzle) (sudoku-solve--block-puzzle body params)))
    (format "%s%s" lines puzzle)))

;;;###autoload
(defun org-babel-execute:sudoku (body params)
  "Solve the sudoku in BODY, or in the variable `puzzle' of PARAMS."
  (sudoku-solve--for-user
    (pcase-let* ((`(,lines . ,puzzle) (sudoku-solve--block-puzzle body params))
                 (file (alist-get :file params))
                 (results (alist-get :result-params params))
                 (is-inline (memq (org-element-type (sudoku-solve--caller))
                                  '(inline-src-block inline-babel-call)))
                 (result (sudoku-solve--call
                          "Solving..." 'sudoku-core--block puzzle lines
                          (alist-get :rules params)
                          (alist-get :solutions params 1)
                          (if is-inline 'line sudoku-solve-table-style) file)))
      (when file
        ;; Org links to the file only under `:results file', and then writes
        ;; it too, unless it is `graphics' or a `link'.
        (nconc results (list "file"))
        (when (seq-intersection results '("graphics" "link"))
          (write-region result nil file nil 'silent)))
      result)))

(provide 'ob-sudoku)
;;; ob-sudoku.el ends here
