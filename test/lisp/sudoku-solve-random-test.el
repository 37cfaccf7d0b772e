;;; sudoku-solve-random-test.el --- Any buffer  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Each seed makes a buffer of prose, code, tables and grids, and runs an
;; editing command in it, perhaps under a hook that edits or quits.  A grid's
;; first cell tells which rules it was made under, so the test needs no reader
;; to know.

;;; Code:

(require 'org)
(require 'sudoku-solve-testing)

(defconst sudoku-solve-test-kinds
  '((?1 nil) (?2 (diagonal)) (?3 (anti-king)))
  "The first digit of each kind of puzzle, and its rules.")

(defvar sudoku-solve-test-random nil)

(defun sudoku-solve-test-pick (&rest choices)
  "Return one of CHOICES."
  (nth (cl-random (length choices) sudoku-solve-test-random) choices))

(defun sudoku-solve-test-sparse (first)
  "Return a puzzle with the character FIRST in its first cell, and 9 last."
  (concat (list first) "45678" (make-string 74 ?.) "9"))

(defun sudoku-solve-test-obeys-p (line)
  "Return non-nil if the full grid LINE obeys the rules of its kind."
  (cl-loop
   with rules = (cadr (assq (aref line 0) sudoku-solve-test-kinds))
   for one below 81
   always (cl-loop
           with r = (/ one 9) and c = (% one 9)
           for other below one
           for y = (/ other 9) and x = (% other 9)
           never (and (= (aref line one) (aref line other))
                      (or (= r y) (= c x)
                          (and (= (/ r 3) (/ y 3)) (= (/ c 3) (/ x 3)))
                          (and (memq 'diagonal rules)
                               (or (and (= r c) (= y x))
                                   (= (+ r c) (+ y x) 8)))
                          (and (memq 'anti-king rules)
                               (= (abs (- r y)) (abs (- c x)) 1)))))))

(defun sudoku-solve-test-random-grids (margin)
  "Return some grids of one kind under their attribute line, after MARGIN."
  (pcase-let* ((`(,first ,rules)
                (apply #'sudoku-solve-test-pick sudoku-solve-test-kinds))
               (line (sudoku-solve-test-sparse first))
               (style (sudoku-solve-test-pick 'line 'line 'cells 'boxes 'grid))
               (count (if (eq style 'line) (sudoku-solve-test-pick 1 3) 1)))
    (sudoku-solve-test-prefixed
     margin
     (concat (and rules (format "#+ATTR_SUDOKU: :rules %S\n%s" rules
                                (sudoku-solve-test-pick
                                 "" "Keep this.\nKeep that.\n")))
             (apply #'concat
                    (make-list count (sudoku-solve-test-as style line)))))))

(defun sudoku-solve-test-random-text (mode)
  "Return a text for MODE.  Each line that must not change has the word Keep."
  (cl-loop
   for part below 5
   concat
   (if (eq mode 'emacs-lisp-mode)
       (sudoku-solve-test-pick
        (format "(Keep %d \"a string,\nKeep\")\n" part)
        (format "(Keep \"%s\n Keep\")\n" (sudoku-solve-test-sparse ?1))
        (sudoku-solve-test-random-grids ";; "))
     (sudoku-solve-test-pick
      (format "Keep café %d, met on 2024-01-05.\n" part)
      "* Keep\n:PROPERTIES:\n:Keep: 1\n:END:\n"
      "| Keep | 12 |\n| Keep | 34 |\n"
      (format "#+begin_src Keep\np = \"%s\" Keep\n * Keep\n#+end_src\n"
              (sudoku-solve-test-sparse ?1))
      (sudoku-solve-test-random-grids "")
      (sudoku-solve-test-random-grids "  ")))
   concat "\n"))

(defun sudoku-solve-test-kept (text)
  "Return the lines of TEXT that must not change."
  (seq-filter (lambda (line) (string-match-p "Keep\\|:END:\\|#\\+end" line))
              (split-string text "\n")))

(defun sudoku-solve-test-meddler (kind)
  "Return a change hook that at some change does KIND, `quit' or `insert'."
  (let ((countdown (sudoku-solve-test-pick 0 1 2 5 20 100))
        (place (cl-random 1.0 sudoku-solve-test-random)))
    (lambda (&rest _)
      (when (= (cl-decf countdown) -1)
        (if (eq kind 'quit)
            (setq quit-flag t)
          (save-excursion
            (goto-char (ceiling (* place (point-max))))
            (when (search-forward "\n\n" nil t) (insert "Hook\n"))))))))

(defun sudoku-solve-test-check-edit (before)
  "Check this buffer against its text BEFORE a command."
  (let ((after (buffer-substring-no-properties 1 (point-max))))
    (should (equal (sudoku-solve-test-kept after)
                   (sudoku-solve-test-kept before)))
    (when (derived-mode-p 'prog-mode)
      (should (equal (read (format "(%s)" (string-replace "Hook\n" "" after)))
                     (read (format "(%s)" before)))))
    ;; Solved now, whatever is left must still come out under its own rules.
    (dolist (result (split-string (sudoku-solve-batch after) "\n" t))
      (pcase-let ((`(,status ,line) (split-string result)))
        (should (member status '("unique" "multiple")))
        (should (or (not (eq (aref line 80) ?9))
                    (not (assq (aref line 0) sudoku-solve-test-kinds))
                    (string-search ":givens" after)
                    (sudoku-solve-test-obeys-p line)))))
    (let ((inhibit-modification-hooks t))
      (undo-boundary)
      (primitive-undo 1 (cdr buffer-undo-list)))
    (should (equal (buffer-string) before))))

(ert-deftest sudoku-solve-commands-harm-nothing-in-random-buffers ()
  (let ((changed 0) (overriding-terminal-local-map nil))
    (dotimes (seed 300)
      (let* ((sudoku-solve-test-random (cl-make-random-state seed))
             (mode (sudoku-solve-test-pick 'org-mode 'text-mode
                                           'emacs-lisp-mode))
             (before (sudoku-solve-test-random-text mode))
             (meddling (sudoku-solve-test-pick nil 'quit 'insert))
             (command (sudoku-solve-test-pick
                       '(sudoku-solve-buffer) '(sudoku-solve-buffer t)
                       '(sudoku-solve-at-point) '(sudoku-solve-at-point t)
                       '(sudoku-solve-next) '(sudoku-solve-cell)
                       '(sudoku-solve-hint t) '(sudoku-solve-new easy)
                       '(sudoku-solve-convert unicode))))
        (ert-info ((format "Seed %d: %S in\n%s" seed command before))
          (sudoku-solve-test-in before
            (funcall mode)
            (goto-char (1+ (cl-random (buffer-size) sudoku-solve-test-random)))
            (when meddling
              (add-hook (sudoku-solve-test-pick 'before-change-functions
                                                'after-change-functions)
                        (sudoku-solve-test-meddler meddling) nil t))
            (condition-case failure
                (sudoku-solve-test-said (apply (car command) (cdr command)))
              ((quit user-error)
               (should (equal (cons failure (buffer-string))
                              (cons failure before)))))
            (cl-incf changed (if (equal (buffer-string) before) 0 1))
            (sudoku-solve-test-check-edit before)))))
    (should (> changed 100))))

(provide 'sudoku-solve-random-test)
;;; sudoku-solve-random-test.el ends here
