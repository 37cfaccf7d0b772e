;;; script.el --- A program for the first release  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; It uses every public name and argument of the first release, and script.txt
;; is what it printed there.  Never change either: a later release must print
;; the same.  It prints nothing that a release may change, such as the wording
;; of a message, the first of several solutions or the puzzle of a seed.

;;; Code:

(require 'cl-lib)
(require 'sudoku-solve)

(defconst sudoku-solve-old-small "1.....2..3.....4")
(defconst sudoku-solve-old-open "12343412........")
(defconst sudoku-solve-old-empty (make-string 16 ?.))
(defconst sudoku-solve-old-nine
  "1453.....8......2..7..1.5..4....53...1..7...6..32...8..6.5....9..4....3.\
.....97.4")

(defmacro sudoku-solve-old-show (&rest forms)
  "Print each of FORMS, and its value or the symbol of its error."
  `(dolist (form ',forms)
     (let ((print-escape-newlines t))
       (princ (format "%S\n  %S\n" form (condition-case failure (eval form t)
                                          (error (car failure))))))))

(defun sudoku-solve-old-keys (plist &rest keys)
  "Return the values in PLIST of KEYS."
  (mapcar (apply-partially #'plist-get plist) keys))

(defun sudoku-solve-old-sorted (lines)
  "Return LINES in order."
  (sort lines #'string<))

(defun sudoku-solve-old-in (text &rest commands)
  "Return TEXT after COMMANDS, each a function and its arguments."
  (with-temp-buffer
    (save-excursion (insert text))
    (dolist (command commands)
      (save-current-buffer (apply command)))
    (buffer-substring-no-properties 1 (point-max))))

;;;; Functions

(sudoku-solve-old-show
 (sudoku-solve sudoku-solve-old-nine)
 (sudoku-core-solve sudoku-solve-old-nine)
 (sudoku-solve "11..............")
 (sudoku-solve '((1 0 "" nil) hline (0 0 "2" 0) (0 3 0 0) (0 0 0 4)))
 (sudoku-solve [[1 0 0 0] [0 0 2 0] [0 3 0 0] [0 0 0 4]])
 (sudoku-solve ".4......12......" :rules '(diagonal))
 (sudoku-solve-check sudoku-solve-old-small)
 (sudoku-solve-check "11..............")
 (sudoku-solve-check "12....2..3.....4" :redundant t :rules nil)
 (sudoku-solve-old-keys (sudoku-solve-check sudoku-solve-old-open) :status)
 (sudoku-solve-count sudoku-solve-old-empty :limit 100)
 (cl-loop for rule in '( diagonal windows disjoint anti-knight anti-king
                         non-consecutive latin (box 1 4)
                         (jigsaw "aaab cabb cdbd ccdd")
                         (region r1c1 r2c3 (4 . 4)) (cage 5 r1c1 r1c2))
          collect (sudoku-solve-count sudoku-solve-old-empty
                                      :rules (list rule)))
 (sudoku-solve-old-sorted (sudoku-solve-all sudoku-solve-old-open))
 (length (sudoku-solve-all sudoku-solve-old-empty :limit 7 :rules '(latin)))
 (sudoku-solve-read "One\n1 . | . .\n. . | 2 .\n. 3 | . .\n. . | . 4\n")
 (cl-loop for style in '(boxes cells line grid unicode csv sdk latex pencil)
          collect (sudoku-solve-format sudoku-solve-old-nine style))
 (sudoku-solve-format sudoku-solve-old-small 'pencil :rules '(latin))
 (substring (sudoku-solve-format sudoku-solve-old-small 'svg) 0 4)
 (sudoku-solve-batch "1.....2..3.....4\n11..............\n" :threads 2)
 (sudoku-solve-batch ".4......12......" :rules '(diagonal))
 (sudoku-solve-candidates sudoku-solve-old-small)
 (sudoku-solve-candidates "1..............." :exact t :rules '(diagonal))
 (cl-loop for step in (sudoku-solve-steps sudoku-solve-old-nine
                                          :limit 2 :rules nil)
          collect (stringp (plist-get step :text))
          append (sudoku-solve-old-keys step :technique :rating :place
                                        :eliminate :cells))
 (sudoku-solve-rate sudoku-solve-old-small :rules nil)
 (cl-loop for strategy in '(cell digit both)
          collect (sudoku-solve-search sudoku-solve-old-small :strategy strategy
                                       :seed 1 :tree t :rules nil))
 (sudoku-solve-old-keys (sudoku-solve-search sudoku-solve-old-open :limit nil)
                        :solutions :complete)
 (sudoku-solve-old-keys (sudoku-solve-search sudoku-solve-old-empty
                                             :max-nodes 2)
                        :nodes :complete)
 (cl-loop for symmetry in '(nil half-turn quarter-turn mirror flip diagonal)
          collect (sudoku-solve-count (sudoku-solve-generate
                                       :seed 1 :size 6 :symmetry symmetry)))
 (cl-loop for rating in '(easy medium hard diabolical (2.5 . 4))
          collect (sudoku-solve-count (sudoku-solve-generate :rating rating)))
 (sudoku-solve-count (sudoku-solve-generate :rules '(diagonal))
                     :rules '(diagonal))
 (sudoku-solve-count (sudoku-solve-harden sudoku-solve-old-nine :strategy 'cell
                                          :seed 1 :steps 20 :unique t
                                          :rules nil)))

;;;; Errors

(sudoku-solve-old-show
 (sudoku-solve "No grid")
 (sudoku-solve sudoku-solve-old-small :rules '(unheard-of))
 (sudoku-solve-generate :size 33)
 (sudoku-solve-generate :size 4 :rules '(anti-king))
 (sudoku-solve-count sudoku-solve-old-small :limit -1)
 (sudoku-solve-read 1)
 (cl-loop for error in '( sudoku-solve-unreadable sudoku-solve-too-large
                          sudoku-solve-impossible sudoku-solve-module-error)
          collect (get error 'error-conditions)))

;;;; Commands

(sudoku-solve-old-show
 (sudoku-solve-old-in sudoku-solve-old-nine '(sudoku-solve-buffer))
 (sudoku-solve-old-in sudoku-solve-old-small '(sudoku-solve-buffer t))
 (let ((sudoku-solve-table-style 'cells))
   (sudoku-solve-old-in sudoku-solve-old-small '(sudoku-solve-at-point)))
 (sudoku-solve-old-in sudoku-solve-old-small '(sudoku-solve-at-point t))
 (sudoku-solve-old-in sudoku-solve-old-small '(forward-char)
                      '(sudoku-solve-cell))
 (sudoku-solve-old-in sudoku-solve-old-small '(sudoku-solve-convert grid))
 (sudoku-solve-old-in sudoku-solve-old-nine '(sudoku-solve-hint t))
 (sudoku-solve-old-sorted
  (cl-loop for count below 4
           append (sudoku-solve-read
                   (sudoku-solve-old-in
                    sudoku-solve-old-open '(sudoku-solve-buffer)
                    `(sudoku-solve-next ,count) '(sudoku-solve-previous 1)
                    '(sudoku-solve-next)))))
 (sudoku-solve-old-in sudoku-solve-old-small '(sudoku-solve-describe)
                      '(sudoku-solve-hint) '(sudoku-solve-explain)
                      '(sudoku-solve-show-search cell) '(sudoku-solve-mode)
                      '(sudoku-solve-mode -1))
 (sudoku-solve-count (sudoku-solve-old-in "" '(sudoku-solve-new easy 6)))
 (let ((file (make-temp-file "sudoku" nil nil sudoku-solve-old-small)))
   (sudoku-solve-file file)
   (delete-file file)
   (and (search-forward "unique 1243342143122134") t))
 (commandp 'sudoku-solve-build-module)
 (mapcar (lambda (key) (lookup-key sudoku-solve-map (string key)))
         "bs.npdcfhetgm"))

;;;; Options and faces

(sudoku-solve-old-show
 (mapcar #'default-value
         '( sudoku-solve-table-style sudoku-solve-new-symmetry
            sudoku-solve-search-fold sudoku-solve-search-max-nodes
            sudoku-solve-build-automatically sudoku-solve-module-directory
            sudoku-solve-cargo-program))
 (cl-loop for face in '( sudoku-solve-filled sudoku-solve-clue
                         sudoku-solve-conflict sudoku-solve-marked
                         sudoku-solve-placed sudoku-solve-eliminated)
          always (facep face)))

(provide 'script)
;;; script.el ends here
