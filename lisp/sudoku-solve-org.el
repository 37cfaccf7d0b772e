;;; sudoku-solve-org.el --- Rules in Org headers  -*- lexical-binding: t; -*-

;; Copyright (C) 2026 The sudoku-solve authors
;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A `sudoku' source block can get `:rules' from its own header, from #+HEADER
;; lines, from properties and from a setup file.  Org knows how those combine,
;; so this file asks Org, and turns the answer into attribute lines.  The module
;; calls `sudoku-solve--block-headers' for any text that has such a block.
;;
;; Nothing here evaluates a header argument.

;;; Code:

(require 'org)
(require 'org-element)
(require 'sudoku-solve-text)

(defvar org-babel-default-header-args:sudoku)

(defvar sudoku-solve--without-headers nil
  "Non-nil while a text is read for its attribute lines alone.")

;;;; From header arguments to attribute lines

(defun sudoku-solve--attribute-line (value)
  "Return an attribute line that has the string VALUE after its keyword."
  (format "#+ATTR_SUDOKU: %s\n" value))

(defun sudoku-solve--rules-key-p (key)
  "Return non-nil if the header argument KEY is `:rules', or a typo of it."
  (let ((name (downcase (symbol-name key))))
    (or (<= (string-distance name ":rules") 1)
        (equal (seq-sort #'< name) (seq-sort #'< ":rules")))))

(defun sudoku-solve--rules-text (rules)
  "Return RULES, the value of a header argument, as the text of a list."
  (cond ((not (stringp rules))
         (let ((print-length nil) (print-level nil) (print-escape-newlines t))
           (prin1-to-string rules)))
        ((string-match-p "\\`'?\\((\\|nil\\'\\)" rules) rules)
        (t (format "(%s)" rules))))

(defun sudoku-solve--rule-lines (arguments)
  "Return an attribute line for each of the header ARGUMENTS that has rules.
A mistyped key gets one too, which the reader then refuses."
  (cl-loop for (key . value) in arguments
           when (and (symbolp key) (sudoku-solve--rules-key-p key))
           concat (sudoku-solve--attribute-line
                   (format "%s %s" key (sudoku-solve--rules-text value)))))

(defun sudoku-solve--own-rules (block &optional evaluate)
  "Return the header arguments with rules that the Org element BLOCK has itself.
Lisp values stay text unless EVALUATE is non-nil."
  (cl-loop for header in (cons (org-element-property :parameters block)
                               (org-element-property :header block))
           append (seq-filter
                   (lambda (argument)
                     (sudoku-solve--rules-key-p (car argument)))
                   (org-babel-parse-header-arguments header (not evaluate)))))

(defun sudoku-solve--header-lines (block)
  "Return the rules in the header of the Org element BLOCK, as attribute lines.
Its own add up, and take the place of those that it would inherit."
  (sudoku-solve--rule-lines
   (or (sudoku-solve--own-rules block)
       (apply #'org-babel-merge-params
              org-babel-default-header-args
              (bound-and-true-p org-babel-default-header-args:sudoku)
              (org-with-point-at (org-element-property :begin block)
                (org-babel-params-from-properties "sudoku" 'no-eval))))))

;;;; The blocks of a text

(defconst sudoku-solve--block-regexp "#\\+begin_src[ \t]+sudoku\\_>")

(defun sudoku-solve--sudoku-block-p (element)
  "Return non-nil if the Org ELEMENT is a sudoku block, inline or not."
  (and (memq (org-element-type element) '(src-block inline-src-block))
       (equal (org-element-property :language element) "sudoku")))

(defun sudoku-solve--section-blocks ()
  "Return the sudoku blocks in the section at point, and go to its end."
  (save-restriction
    (narrow-to-region (or (save-excursion (outline-previous-heading)) 1)
                      (progn (outline-next-heading) (point)))
    (seq-filter #'sudoku-solve--sudoku-block-p
                (org-element-map (org-element-parse-buffer 'element) 'src-block
                  #'identity))))

(defun sudoku-solve--headers-between (beg end)
  "Return the headers of the sudoku blocks from BEG to END in this Org buffer."
  (org-with-point-at beg
    ;; Org reads #+PROPERTY lines only when it is told to.
    (org-set-regexps-and-options)
    (let ((case-fold-search t) (headers nil))
      (while (and (< (point) end)
                  (re-search-forward sudoku-solve--block-regexp end t))
        (dolist (block (sudoku-solve--section-blocks))
          (let ((start (org-element-property :post-affiliated block)))
            (when (<= beg start end)
              (push (cons (- start beg) (sudoku-solve--header-lines block))
                    headers)))))
      (nreverse headers))))

(defun sudoku-solve--headers-in-copy (text beg end)
  "Return the headers of the sudoku blocks from BEG to END in the string TEXT."
  (with-temp-buffer
    ;; The mode starts first, so that no option in the text takes effect.
    (let ((org-inhibit-startup t)) (delay-mode-hooks (org-mode)))
    (save-excursion (insert text))
    (while (search-forward "\r\n" nil t) (replace-match " \n"))
    (goto-char (point-min))
    ;; Org would fetch a setup file that is on another machine.
    (unless (let ((case-fold-search t))
              (re-search-forward "#\\+setupfile:.*[a-z]:" nil t))
      (sudoku-solve--headers-between beg end))))

(defun sudoku-solve--block-headers (text)
  "Return (OFFSET . ATTRIBUTE-LINES) for each sudoku block in the string TEXT.
If TEXT is a passage, all of its buffer counts."
  (pcase-let* ((`(,buffer . ,beg)
                (or (get-text-property 0 'sudoku-solve--origin text)
                    '(nil . 1)))
               (end (+ beg (length text))))
    (save-match-data
      (cond (sudoku-solve--without-headers (sudoku-solve--empty-headers text))
            ((not buffer) (sudoku-solve--headers-in-copy text beg end))
            (t (with-current-buffer buffer
                 (if (derived-mode-p 'org-mode)
                     (sudoku-solve--headers-between beg end)
                   (sudoku-solve--headers-in-copy
                    (org-with-wide-buffer
                     (buffer-substring-no-properties 1 (point-max)))
                    beg end))))))))

(defun sudoku-solve--empty-headers (text)
  "Return a header without rules for each sudoku block in the string TEXT."
  (cl-loop with case-fold-search = t
           for from = 0 then (match-end 0)
           while (string-match (concat "^.*" sudoku-solve--block-regexp)
                               text from)
           collect (cons (match-beginning 0) "")))

;;;; The attribute lines of an element

(defconst sudoku-solve--loose-attribute-regexp "#\\+attr_?sud.*"
  "Matches an attribute line, or a typo of one, which the reader refuses.")

(defun sudoku-solve--lines-start (element)
  "Return the start of the attribute lines of the Org ELEMENT, or its own.
They can stand further up than Org's own attributes: across blank lines,
and for a grid as far as the reader says."
  (goto-char (org-element-property :begin element))
  (forward-line 0)
  (let ((start (point))
        (regexp (format "[ \t]*\\(%s\\)?$"
                        sudoku-solve--loose-attribute-regexp))
        (sudoku-solve--without-headers t))
    (while (and (not (bobp)) (zerop (forward-line -1)) (looking-at-p regexp))
      (setq start (point)))
    (if (and (not (equal (org-element-property :value element) ""))
             (not (org-element-property :call element))
             (re-search-backward sudoku-solve--attribute-regexp nil t))
        (min start (sudoku-solve--attributes-start
                    (sudoku-solve--content-start element)
                    (org-element-property :end element)))
      start)))

(defun sudoku-solve--content-start (element)
  "Return the start of the Org ELEMENT, below its name and other keywords."
  (or (org-element-property :post-affiliated element)
      (org-element-property :begin element)))

(defun sudoku-solve--element-lines (element)
  "Return the attribute lines that hold for the grid in the Org ELEMENT."
  (org-with-wide-buffer
   (save-match-data
     (cl-loop with case-fold-search = t
              initially (goto-char (sudoku-solve--lines-start element))
              while (re-search-forward sudoku-solve--loose-attribute-regexp
                                       (sudoku-solve--content-start element) t)
              concat (concat (match-string-no-properties 0) "\n")))))

(defun sudoku-solve--edited-element-has-rules-p ()
  "Return non-nil if this buffer edits part of an Org element with attributes."
  (when-let* ((start (bound-and-true-p org-src--beg-marker))
              ((marker-buffer start)))
    (org-with-point-at start
      (let ((element (org-element-context)))
        (org-string-nw-p
         (concat (sudoku-solve--element-lines element)
                 (and (sudoku-solve--sudoku-block-p element)
                      (sudoku-solve--header-lines element))))))))

(provide 'sudoku-solve-org)
;;; sudoku-solve-org.el ends here
