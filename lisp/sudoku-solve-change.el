;;; sudoku-solve-change.el --- Change text safely  -*- lexical-binding: t; -*-

;; Copyright (C) 2026 The sudoku-solve authors
;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Every command writes through `sudoku-solve--edit', as a transaction.  It
;; first settles all that can ask the user.  Then it makes the module's edits,
;; each only if its text is still what the module saw, as one undo step.
;;
;; An edit is (SPAN NEW FILLED TRACKED).  SPAN counts in a passage, and the
;; spans FILLED and TRACKED in the string NEW.

;;; Code:

(require 'sudoku-solve-text)

;;;; Filled-in digits

(defconst sudoku-solve--filled-keywords
  '((sudoku-solve--find-filled 0 'sudoku-solve-filled prepend))
  "Font Lock removes faces that it did not add, so it must add ours.")

(defun sudoku-solve--find-filled (limit)
  "Match the next filled-in digit before LIMIT."
  (when-let* ((beg (text-property-any (point) limit 'sudoku-solve--filled t)))
    (goto-char
     (next-single-property-change beg 'sudoku-solve--filled nil limit))
    (set-match-data (list beg (point)))
    t))

(defvar-local sudoku-solve--has-keywords nil
  "Whether Font Lock in this buffer knows of filled-in digits.")

(defun sudoku-solve--faced (text filled)
  "Return TEXT, with the spans FILLED in the face of filled-in digits."
  (when (and filled font-lock-defaults (not sudoku-solve--has-keywords))
    (font-lock-add-keywords nil sudoku-solve--filled-keywords 'append)
    (setq sudoku-solve--has-keywords t))
  (dolist (span filled text)
    (set-text-properties
     (car span) (cdr span)
     '(face sudoku-solve-filled sudoku-solve--filled t rear-nonsticky t) text)))

;;;; Undo

(defconst sudoku-solve--few-changes 3000
  "How many entries of an undo list can be undone in a moment.")

(defun sudoku-solve--keep-record (record size)
  "Add RECORD to the undo list as one step.  The buffer had SIZE before it.
RECORD is an undo list with a boundary after each edit.  A large one goes
in as one call, which `undo-outer-limit' lets be."
  (unless (eq buffer-undo-list t)
    (if (or (length> record sudoku-solve--few-changes)
            (> (abs (- size (buffer-size))) 1000000))
        (push (list 'apply #'sudoku-solve--undo record) buffer-undo-list)
      (setq buffer-undo-list (nconc (delq nil record) buffer-undo-list)))))

(defmacro sudoku-solve--recording (&rest body)
  "Run BODY on an undo list of its own, and return that."
  (declare (indent 0) (debug t))
  `(let ((buffer-undo-list nil)
         (undo-outer-limit nil)
         (undo-limit most-positive-fixnum)
         (undo-strong-limit most-positive-fixnum))
     ,@body
     buffer-undo-list))

(defun sudoku-solve--undo (record)
  "Undo the large RECORD, so that this can be undone in turn.
A quit stops it between two edits, where each grid is whole."
  (let ((size (buffer-size)) (inhibit-quit t))
    (sudoku-solve--keep-record
     (sudoku-solve--recording
       (while (and record (not quit-flag))
         (setq record (primitive-undo 1 record))
         (push nil buffer-undo-list)))
     size)
    (when record
      (setq quit-flag nil)
      (signal 'quit '("Undo takes back what was undone")))))

(defun sudoku-solve--roll-back ()
  "Undo all that is on the undo list, and tell the change hooks just once.
A hook that ran in between could move what is yet to be undone."
  (when buffer-undo-list
    (let ((inhibit-modification-hooks t))
      (unwind-protect
          (run-hook-with-args 'before-change-functions 1 (point-max))
        (let ((size (buffer-size)))
          (let ((record (delq nil buffer-undo-list)) (buffer-undo-list t))
            (primitive-undo 1 record))
          (setq buffer-undo-list nil)
          (run-hook-with-args 'after-change-functions 1 (point-max) size))))))

;;;; Edits

(defun sudoku-solve--ensure-unchanged (unchanged)
  "Signal a `user-error' unless UNCHANGED."
  (unless unchanged
    (user-error "Something else changed the text; nothing was written")))

(defun sudoku-solve--replace (old new)
  "Replace the string OLD, which is after point, by NEW.  Return its start.
Change hooks can edit too, so markers hold the places."
  (let ((beg (point-marker)) (old-beg (copy-marker (point) t)))
    ;; The new text goes in first, so that it stays in what held the old.
    (funcall (cond ((not (string-search "\n" new)) #'insert-and-inherit)
                   ((and (equal old "") (not (bobp)) (invisible-p (1- (point))))
                    #'insert-before-markers)
                   (t #'insert))
             new)
    (let ((start (copy-marker (- (point) (length new)) t)))
      (sudoku-solve--ensure-unchanged
       (and (<= beg (point) old-beg)
            (equal old (delete-and-extract-region
                        old-beg (min (point-max) (+ old-beg (length old)))))))
      (prog1 (marker-position start)
        (dolist (marker (list beg old-beg start)) (set-marker marker nil))))))

(defun sudoku-solve--make-edits (text edits anchors home)
  "Make EDITS to the passage TEXT, until they end or the user quits.
They are in reverse order.  Each that has a marker in ANCHORS starts
there, and any other is found from the one before it.  Keep the marker
HOME in its place.  Return (BEG . END) markers for what is tracked."
  (let ((tracked nil) (last nil))
    (while (and edits (not quit-flag))
      (pcase-let* ((`((,beg . ,end) ,new ,filled ,track) (pop edits))
                   (anchor (pop anchors))
                   (expected (substring text beg (if anchor end last)))
                   (start (or anchor (- (point) (length expected))))
                   (inside (and (<= start home (+ start (max 0 (- end beg 1))))
                                (min (- home start) (length new)))))
        (sudoku-solve--ensure-unchanged
         (and (<= 1 start (- (point-max) (length expected)))
              (equal expected (buffer-substring-no-properties
                               start (+ start (length expected))))))
        (goto-char start)
        (goto-char (sudoku-solve--replace (substring text beg end)
                                          (sudoku-solve--faced new filled)))
        (when inside (set-marker home (+ (point) inside)))
        (when track
          (push (cons (copy-marker (+ (point) (car track)))
                      (copy-marker (+ (point) (cdr track))))
                tracked))
        (push nil buffer-undo-list)
        (setq last beg)))
    tracked))

(defun sudoku-solve--anchors (start edits)
  "Return a marker or nil for each of EDITS, whose offsets count from START.
Only some get one, as each marker slows down every change."
  (cl-loop with stride = (ceiling (length edits) 100)
           for ((beg . _)) in edits and index from 0
           collect (and (zerop (% index stride))
                        (copy-marker (+ start beg) t))))

(defun sudoku-solve--transact (passage edits is-first)
  "Make EDITS to PASSAGE, which are in reverse order, or else none of them.
After a quit, so many that undoing them would take long are kept.
IS-FIRST means that the buffer was unmodified.  Return what is tracked."
  (let* ((start (sudoku-solve--passage-start passage))
         (anchors (sudoku-solve--anchors start edits))
         (point (point))
         (home (point-marker))
         (size (buffer-size))
         (tracked nil)
         (kept nil)
         (record
          (sudoku-solve--recording
            (unwind-protect
                (progn
                  (when is-first
                    (save-excursion (run-hooks 'first-change-hook)))
                  (setq tracked (sudoku-solve--make-edits
                                 (sudoku-solve--passage-text passage)
                                 edits anchors home)
                        kept (or (not quit-flag)
                                 (length> buffer-undo-list
                                          sudoku-solve--few-changes))))
              (unless kept (sudoku-solve--roll-back))
              (goto-char (if kept home point))
              (dolist (marker (cons home (delq nil anchors)))
                (set-marker marker nil))))))
    (unless kept (let ((inhibit-quit nil)) (eval '(ignore) t)))
    (when (and is-first (listp buffer-undo-list))
      (push (cons t (visited-file-modtime)) buffer-undo-list))
    (sudoku-solve--keep-record record size)
    tracked))

(defun sudoku-solve--edit (passage edits)
  "Make EDITS to PASSAGE as one undo step, or else none of them.
Return a pair of markers (BEG . END) for each span that they track."
  (when edits
    (barf-if-buffer-read-only)
    (when (and (not enable-multibyte-characters)
               (seq-some (lambda (edit) (multibyte-string-p (cadr edit)))
                         edits))
      (user-error "The new text is not ASCII, and this buffer is unibyte"))
    (let ((is-first (not (buffer-modified-p))))
      ;; This locks the file, and asks about one that has changed on disk.
      ;; What the user chooses here is never rolled back.
      (set-buffer-modified-p t)
      (let ((inhibit-quit t))
        (unwind-protect
            (save-restriction
              (widen)
              (sudoku-solve--ensure-unchanged
               (= (sudoku-solve--passage-tick passage)
                  (buffer-chars-modified-tick)))
              (prog1 (sudoku-solve--transact passage (reverse edits) is-first)
                (setq is-first nil)
                (when (eq quit-flag t)
                  (setq quit-flag nil)
                  (signal 'quit '("Undo takes back what was written")))))
          (when is-first (set-buffer-modified-p nil)))))))

(defun sudoku-solve--perform (label primitive passage &rest arguments)
  "Do what PRIMITIVE answers for PASSAGE and ARGUMENTS, under LABEL.
Return the answer, with what its edits track as :tracked."
  (let* ((start (sudoku-solve--passage-start passage))
         (answer (apply #'sudoku-solve--ask label primitive passage arguments))
         (tracked (sudoku-solve--edit passage (plist-get answer :edits))))
    (pcase-dolist (`(,face . ,spans) (plist-get answer :marks))
      (sudoku-solve--mark start spans face))
    (when-let* ((text (plist-get answer :text)))
      (message "%s"
               (if (consp text) (sudoku-solve--show-fault start text) text)))
    (and answer (cl-list* :tracked tracked answer))))

(provide 'sudoku-solve-change)
;;; sudoku-solve-change.el ends here
