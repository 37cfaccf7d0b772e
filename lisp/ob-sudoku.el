;;; ob-sudoku.el --- Org Babel blocks for sudoku  -*- lexical-binding: t; -*-

;; Copyright (C) 2026 The sudoku-solve authors
;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A `sudoku' block solves its body, or the table in `:var puzzle=NAME'.  It
;; takes `:rules', `:solutions' and `:file'.
;;
;; Babel hands a language only a body, header arguments and the values of
;; variables.  It drops attribute lines, and does not say where the block or a
;; value came from.  It has no hook for that, so this file advises the functions
;; that read a block or a table, and takes the lines along from there.  The
;; advice changes nothing for a puzzle without attribute lines or rules.

;;; Code:

(require 'ob)
(require 'sudoku-solve)
(require 'sudoku-solve-org)

(defvar org-babel-default-header-args:sudoku
  '((:colnames . "no") (:exports . "both"))
  "Default header arguments of sudoku blocks.")

(defconst org-babel-header-args:sudoku '((rules . :any) (solutions . :any))
  "The header arguments that only sudoku blocks have.")

(add-to-list 'org-src-lang-modes '("sudoku" . text))

;;;; Where a block is defined

(defvar sudoku-solve--in-noweb nil
  "Non-nil while Babel expands noweb references, which take only bodies.")

(defun sudoku-solve--block-lines (block evaluate)
  "Return the attribute lines of the Org element BLOCK.
Of several `:rules' on one block Babel keeps the last, so they all join
the lines.  Lisp values among them stay text unless EVALUATE is non-nil."
  (concat (sudoku-solve--element-lines block)
          (and (cdr (sudoku-solve--own-rules block))
               (sudoku-solve--rule-lines
                (sudoku-solve--own-rules block evaluate)))))

(defun sudoku-solve--info-lines (info)
  "Return all the attribute lines and rules in Babel's INFO on a block."
  (and (equal (car info) "sudoku")
       (sudoku-solve--parameter-lines (nth 2 info))))

(defun sudoku-solve--parameter-lines (params)
  "Return all the attribute lines and rules in a sudoku block's PARAMS."
  (concat (alist-get :attr-sudoku params) (sudoku-solve--rule-lines params)))

(defun sudoku-solve--with-lines-in-body (info)
  "Return a copy of Babel's INFO, with its attribute lines in its body."
  (cl-list* (car info) (concat (sudoku-solve--info-lines info) (nth 1 info))
            (nthcdr 2 info)))

(defun sudoku-solve--block-info (get-info &optional no-eval datum)
  "Call GET-INFO with NO-EVAL and DATUM, and add a sudoku block's lines.
They become its header argument `:attr-sudoku'."
  (let* ((element (or datum (org-element-context)))
         (org-babel-default-header-args:sudoku
          (append org-babel-default-header-args:sudoku
                  (and (sudoku-solve--sudoku-block-p element)
                       `((:attr-sudoku . ,(sudoku-solve--block-lines
                                           element (not no-eval)))))))
         (info (funcall get-info no-eval element)))
    (cond ((not (and sudoku-solve--in-noweb info)) info)
          ((equal (car info) "sudoku") (sudoku-solve--with-lines-in-body info))
          ((org-element-property :attr_sudoku element)
           (cl-callf2 concat (sudoku-solve--element-lines element) (nth 1 info))
           info)
          (t info))))

(defun sudoku-solve--call-info (get-info &optional datum)
  "Call GET-INFO with DATUM, and add the lines above a call of a sudoku block."
  (let* ((element (or datum (org-element-context)))
         (info (funcall get-info element)))
    (when-let* ((argument (assq :attr-sudoku (nth 2 info))))
      (setf (nth 2 info)
            (org-babel-merge-params
             (nth 2 info)
             `((:attr-sudoku . ,(concat (cdr argument)
                                        (sudoku-solve--element-lines
                                         element)))))))
    info))

;;;; Where a variable's value is read

(cl-defstruct (sudoku-solve--source
               (:constructor sudoku-solve--make-source) (:copier nil))
  "Data that Babel has read: its attribute LINES, its VALUE, and any TEXT.
A table's text still has the cells, such as 005, that Babel made numbers."
  lines value text)

(defvar sudoku-solve--sources 'ignored
  "The sources read so far for a sudoku block, or `ignored' for another.")

(defun sudoku-solve--table-text (element)
  "Return the rows of the Org ELEMENT as they are written, if it is a table."
  (when-let* (((eq (org-element-type element) 'table))
              (beg (org-element-property :contents-begin element)))
    (org-with-wide-buffer
     (buffer-substring-no-properties
      beg (org-element-property :contents-end element)))))

(defun sudoku-solve--note-source (read element)
  "Call READ with the Org ELEMENT, and note it if a sudoku block is waiting.
A noweb reference gets a table as text, and not as a printed list."
  (let ((value (funcall read element)))
    (if (eq sudoku-solve--sources 'ignored)
        value
      (let ((text (sudoku-solve--table-text element)))
        (push (sudoku-solve--make-source
               :lines (sudoku-solve--element-lines element)
               :value value :text text)
              sudoku-solve--sources)
        (or (and sudoku-solve--in-noweb text) value)))))

(defun sudoku-solve--ruled-sources ()
  "Return those of `sudoku-solve--sources' that have attribute lines."
  (seq-remove (lambda (source) (equal (sudoku-solve--source-lines source) ""))
              (seq-uniq sudoku-solve--sources)))

(defun sudoku-solve--whole-p (value)
  "Return non-nil if VALUE is a puzzle with attributes of its own."
  (if (stringp value)
      (string-match-p sudoku-solve--attribute-regexp value)
    (keywordp (car-safe value))))

(defun sudoku-solve--same-cells-p (one other)
  "Return non-nil if the values ONE and OTHER are equal, but for borders."
  (if (and (proper-list-p one) (proper-list-p other))
      (equal (remq 'hline one) (remq 'hline other))
    (equal one other)))

(defun sudoku-solve--resolve (assignment)
  "Return (VARIABLE . VALUE) for Babel's ASSIGNMENT, with its attribute lines.
VALUE is a `sudoku-solve--source' if it is some data's, or a part of it."
  (pcase-let* ((sudoku-solve--sources nil)
               (`(,variable . ,value) (org-babel-ref-parse assignment))
               (`(,source . ,others) (or (sudoku-solve--ruled-sources)
                                         sudoku-solve--sources)))
    (cons variable
          (cond ((and source (not others)
                      (sudoku-solve--same-cells-p
                       value (sudoku-solve--source-value source)))
                 source)
                ((or (sudoku-solve--whole-p value)
                     (not (sudoku-solve--ruled-sources)))
                 value)
                ((and (not others)
                      (string-match-p "\\`[^()]*\\] *\\'" assignment))
                 (sudoku-solve--make-source
                  :lines (sudoku-solve--source-lines source) :value value))
                (t (user-error "The value of `%s' is made from a table with \
attribute lines, and has lost them; pass it on with `sudoku-solve-org-puzzle'"
                               variable))))))

(defun sudoku-solve--process-params (process params)
  "Call PROCESS with PARAMS, whose variables stay whole for a sudoku block."
  (let ((sudoku-solve--in-noweb nil))
    (funcall process
             (if (assq :attr-sudoku params)
                 (cl-loop for param in params
                          collect (pcase param
                                    (`(:var . ,(and (pred stringp) assignment))
                                     (cons :var (sudoku-solve--resolve
                                                 assignment)))
                                    (_ param)))
               params))))

(defun sudoku-solve--expand-noweb (expand &optional info &rest arguments)
  "Call EXPAND with INFO and ARGUMENTS, and keep each reference's lines."
  (let* ((info (or info (org-babel-get-src-block-info 'no-eval)))
         (sudoku-solve--in-noweb t)
         (org-babel-library-of-babel
          (cl-loop for (name . block) in org-babel-library-of-babel collect
                   (cons name (sudoku-solve--with-lines-in-body block)))))
    (if (not (equal (car info) "sudoku"))
        (apply expand info arguments)
      (let* ((sudoku-solve--sources nil)
             (body (apply expand info arguments)))
        (concat (mapconcat #'sudoku-solve--source-lines
                           (sudoku-solve--ruled-sources) "")
                body)))))

(defconst sudoku-solve--babel-advice
  '((org-babel-get-src-block-info . sudoku-solve--block-info)
    (org-babel-lob-get-info . sudoku-solve--call-info)
    (org-babel-read-element . sudoku-solve--note-source)
    (org-babel-process-params . sudoku-solve--process-params)
    (org-babel-expand-noweb-references . sudoku-solve--expand-noweb)))

(pcase-dolist (`(,function . ,advice) sudoku-solve--babel-advice)
  (advice-add function :around advice))

(defun ob-sudoku-unload-function ()
  "Remove this file's advice from Babel, and return nil."
  (pcase-dolist (`(,function . ,advice) sudoku-solve--babel-advice)
    (advice-remove function advice)))

;;;; The puzzle of a block

(defun sudoku-solve--caller ()
  "Return the Org element that is being run, or nil."
  (org-with-point-at (or org-babel-current-src-block-location (point))
    (and (derived-mode-p 'org-mode) (org-element-context))))

(defun sudoku-solve--whole-params (body params)
  "Return PARAMS of the block with BODY, read again if they lack its lines.
They do if Babel read the block before this file was loaded."
  (if (or (assq :attr-sudoku params) (not (assq :result-params params)))
      params
    (let* ((caller (sudoku-solve--caller))
           (info (and (sudoku-solve--sudoku-block-p caller)
                      (org-babel-get-src-block-info nil caller))))
      (unless (equal (nth 1 info) body)
        (user-error "Babel read this block before ob-sudoku was loaded; \
add (sudoku . t) to `org-babel-load-languages'"))
      (nth 2 info))))

(defun sudoku-solve--value-puzzle (value)
  "Return (ATTRIBUTE-LINES . PUZZLE) for VALUE, which may be a source."
  (if (sudoku-solve--source-p value)
      (cons (sudoku-solve--source-lines value)
            (or (sudoku-solve--source-text value)
                (sudoku-solve--source-value value)))
    (cons "" value)))

(defun sudoku-solve--block-puzzle (body params)
  "Return (ATTRIBUTE-LINES . PUZZLE) for the block with BODY and PARAMS."
  (pcase-let* ((params (sudoku-solve--whole-params body params))
               (variables (seq-filter #'consp (org-babel--get-vars params)))
               (variable (or (assq 'puzzle variables)
                             (and (string-blank-p body) (car variables))))
               (`(,lines . ,puzzle)
                (sudoku-solve--value-puzzle (if variable (cdr variable) body))))
    (cons (concat lines (sudoku-solve--parameter-lines params)) puzzle)))

;;;###autoload
(defun sudoku-solve-org-puzzle (name)
  "Return the puzzle in the Org element called NAME, with its rules.
It is a plist as from `sudoku-solve-parse', which any function of a
puzzle takes.  NAME is a string or a symbol, as Babel would take it in
`:var'.  Use this in a Lisp block: `:var' passes only a table's cells."
  (pcase-let* ((value (cdr (sudoku-solve--resolve
                            (format "puzzle=%s[:solutions 0]()" name))))
               (`(,lines . ,puzzle) (sudoku-solve--value-puzzle value)))
    (cl-loop for (key value)
             on (car (sudoku-solve-parse
                      (concat (sudoku-solve--attribute-line "") lines
                              (if (stringp puzzle) puzzle
                                (sudoku-solve-format puzzle 'cells)))))
             by #'cddr
             unless (memq key '(:start :end)) append (list key value))))

;;;; Running a block

;;;###autoload
(defun org-babel-expand-body:sudoku (body params)
  "Return the puzzle of the block with BODY and PARAMS, and its attribute lines.
This is what is tangled, and what `:cache' watches."
  (pcase-let ((`(,lines . ,puzzle) (sudoku-solve--block-puzzle body params)))
    (concat lines (if (stringp puzzle) puzzle
                    (sudoku-solve--for-user
                      (sudoku-solve-format puzzle 'cells))))))

(defun sudoku-solve--insert-as-org (text result-params)
  "Have Babel insert TEXT as Org, unless RESULT-PARAMS ask for another form.
Rows could not carry attribute lines.  Several tables need a drawer, or
the next run would remove only the first."
  (let ((form (if (string-search "\n\n" text) "drawer" "raw")))
    (cl-nsubstitute-if form (lambda (word) (member word '("table" "vector")))
                       result-params)
    (unless (seq-intersection result-params
                              '("verbatim" "scalar" "drawer" "org" "code"))
      (nconc result-params (list form)))))

(defun sudoku-solve--say-there-are-more ()
  "Say that the last block has more solutions, after Babel's own messages."
  (remove-hook 'org-babel-after-execute-hook #'sudoku-solve--say-there-are-more)
  (message "The puzzle has more than one solution; :solutions N lists more"))

;;;###autoload
(defun org-babel-execute:sudoku (body params)
  "Solve the sudoku in BODY, or in the variable `puzzle' of PARAMS."
  (sudoku-solve--for-user
    (pcase-let* ((`(,lines . ,puzzle) (sudoku-solve--block-puzzle body params))
                 (file (alist-get :file params))
                 (results (alist-get :result-params params))
                 (is-inline (memq (org-element-type (sudoku-solve--caller))
                                  '(inline-src-block inline-babel-call)))
                 ((map :value :more)
                  (sudoku-solve--call
                   "Solving..." 'sudoku-core--block puzzle lines
                   (alist-get :solutions params 1)
                   (if is-inline 'line sudoku-solve-table-style) file)))
      (cond (file
             ;; Org links to the file only under `:results file', and then
             ;; writes it too, unless it is `graphics' or a `link'.
             (nconc results (list "file"))
             (when (seq-intersection results '("graphics" "link"))
               (write-region value nil file nil 'silent)))
            ((and (stringp value) (not is-inline))
             (sudoku-solve--insert-as-org value results)))
      (when (and more results)
        (add-hook 'org-babel-after-execute-hook
                  #'sudoku-solve--say-there-are-more))
      value)))

(provide 'ob-sudoku)
;;; ob-sudoku.el ends here
