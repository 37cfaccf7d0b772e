;;; variants.el --- Time puzzles with rules  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Each file holds a JSON object a line, with `set', `name', `puzzle',
;; `rules', `solutions' (up to 2), and `solution' if there is just one.
;; A puzzle that has `candidates', the number of its exact candidates,
;; is counted in full instead.

;;; Code:

(require 'cl-lib)
(require 'json)
(require 'let-alist)
(require 'rx)
(require 'seq)
(require 'sudoku-solve)

(declare-function sudoku-solve-bench--header "suites")
(declare-function sudoku-solve-bench--row "suites")
(declare-function sudoku-solve-bench--text "suites")

(defun sudoku-solve-bench--sets ()
  "Return the puzzles of the files on the command line, grouped by set.
Each is an alist that also has its `line'.  SETS, in the environment,
is a regexp for the sets to keep."
  (let ((read-line
         (lambda (line)
           (let-alist (json-read-from-string line)
             `((rules . ,(car (read-from-string .rules))) (line . ,line)
               ,@(json-read-from-string line))))))
    (seq-filter
     (lambda (set) (string-match-p (or (getenv "SETS") "") (car set)))
     (mapcan (lambda (file)
               (seq-group-by
                (lambda (puzzle) (alist-get 'set puzzle (file-name-base file)))
                (mapcar read-line
                        (split-string (sudoku-solve-bench--text file) "\n" t))))
             (prog1 command-line-args-left
               (setq command-line-args-left nil))))))

(defun sudoku-solve-bench--expected (job puzzle)
  "Return the number that JOB should give for PUZZLE."
  (let-alist puzzle
    (pcase job
      ('prove (min .solutions 2))
      ('count .solutions)
      ('candidates .candidates))))

(defun sudoku-solve-bench--do (job puzzle threads)
  "Do JOB for PUZZLE on THREADS, check the answer, and return the ms."
  (let-alist puzzle
    (let* ((options (list :rules .rules :threads threads))
           (gc-cons-threshold most-positive-fixnum)
           (start (current-time))
           (answer
            (pcase job
              ('count (apply #'sudoku-solve-count .puzzle options))
              ('candidates
               (length (flatten-tree (apply #'sudoku-solve-candidates
                                            .puzzle :exact t options))))
              ((guard (and (eql .solutions 1) .solution))
               (let ((verdict (apply #'sudoku-solve-check .puzzle options)))
                 (and (eq (plist-get verdict :status) 'unique)
                      (equal (plist-get verdict :solution) .solution)
                      1)))
              (_ (apply #'sudoku-solve-count .puzzle :limit 2 options))))
           (ms (* 1000 (float-time (time-since start)))))
      (unless (eql answer (sudoku-solve-bench--expected job puzzle))
        (error "Wrong answer to %s %s" job .name))
      ms)))

(defun sudoku-solve-bench--times (job puzzles)
  "Return two lists of the ms of JOB for each of PUZZLES: on one thread and two.
They take turns for at least two rounds and 15 s, and the best counts."
  (cl-loop with end = (+ (float-time) 15)
           with best = (cl-loop repeat 2
                                collect (make-list (length puzzles) 1.0e+INF))
           for round from 0
           while (or (< round 2) (< (float-time) end))
           do (cl-loop for threads from 1
                       for times in best
                       do (cl-loop for puzzle in puzzles
                                   for ms in-ref times
                                   do (cl-callf min ms
                                        (sudoku-solve-bench--do
                                         job puzzle threads))))
           finally return best))

(defun sudoku-solve-bench--peer-times (job puzzles)
  "Return the ms of JOB for each of PUZZLES by the command in PEER, or nil.
The command is given a file of the puzzles, the job, and the seconds
to allow.  It prints a JSON line for each, with `ms' and `result'."
  (when-let* ((command (split-string-and-unquote (or (getenv "PEER") "")))
              (lines (mapcar (apply-partially #'alist-get 'line) puzzles))
              (file (make-temp-file "sudoku-bench" nil ".jsonl"
                                    (mapconcat #'identity lines "\n"))))
    (unwind-protect
        (cl-loop for line in (apply #'process-lines
                                    `(,@command ,file ,(symbol-name job) "120"))
                 for puzzle in puzzles
                 collect (let-alist (json-read-from-string line)
                           (unless (eql .result (sudoku-solve-bench--expected
                                                 job puzzle))
                             (error "The peer is late or wrong: %s" line))
                           (float .ms)))
      (delete-file file))))

(defun sudoku-solve-bench-puzzles ()
  "Time each set on one thread, on two, and by the peer."
  (sudoku-solve-bench--header "set" "job" "puzzles" "ms" "slowest, ms"
                              "two threads against one" "peer, ms"
                              "times the peer's speed"
                              "over 20 ms and twice it")
  (pcase-dolist (`(,set . ,puzzles) (sudoku-solve-bench--sets))
    (dolist (job (if (assq 'candidates (car puzzles))
                     '(count candidates)
                   '(prove)))
      (let* ((times (sudoku-solve-bench--times job puzzles))
             (own (car times))
             (total (apply #'+ own))
             (shared (apply #'+ (cadr times)))
             (peer (sudoku-solve-bench--peer-times job puzzles))
             (lost (cl-loop for puzzle in puzzles for ms in own
                            for other in peer
                            when (> ms (max 20 (* 2 other)))
                            collect (alist-get 'name puzzle))))
        (sudoku-solve-bench--row set job (length puzzles) total
                                 (apply #'max own) (/ total shared)
                                 (if peer (apply #'+ peer) "")
                                 (if peer (/ (apply #'+ peer) total) "")
                                 (mapconcat #'identity lost "; "))))))

;;;; Rotations and reflections

(defun sudoku-solve-bench--turn (puzzle transpose)
  "Return PUZZLE upside down, or if TRANSPOSE with rows for columns."
  (let-alist puzzle
    (let* ((side (cl-isqrt (length .puzzle)))
           (words (if transpose
                      '((down-left . up-right))
                    '((up . down) (up-left . down-left)
                      (up-right . down-right))))
           (move (lambda (row column)
                   (if transpose
                       (list column row)
                     (list (- side row -1) column))))
           (turn-line
            (lambda (line)
              (concat (cl-loop for cell below (length line)
                               for (row column) = (funcall move
                                                           (1+ (/ cell side))
                                                           (1+ (% cell side)))
                               collect (aref line (+ (* side (1- row))
                                                     column -1)))))))
      (cl-labels
          ((turn (datum)
             (pcase datum
               ((pred consp) (mapcar #'turn datum))
               ((pred stringp) (funcall turn-line datum))
               ((app (format "%s")
                     (rx bos "r" (let row (+ digit))
                         "c" (let column (+ digit))))
                (intern (apply #'format "r%dc%d"
                               (funcall move (string-to-number row)
                                        (string-to-number column)))))
               (_ (or (alist-get datum words) (car (rassq datum words))
                      datum)))))
        `((puzzle . ,(turn .puzzle)) (rules . ,(turn .rules))
          (solution . ,(turn .solution)) ,@puzzle)))))

(defun sudoku-solve-bench--turnable-p (puzzle)
  "Return non-nil if the rules of PUZZLE turn with their cells."
  (let-alist puzzle
    (and (memq (length .puzzle) '(16 81 256))
         (not (seq-intersection '(indexer quadruple) (flatten-tree .rules))))))

(defun sudoku-solve-bench-turned ()
  "Time each set in all eight orientations."
  (sudoku-solve-bench--header "set" "fastest orientation, ms" "slowest, ms"
                              "slowest puzzle, ms")
  (pcase-dolist (`(,set . ,all) (sudoku-solve-bench--sets))
    (let* ((puzzles (seq-filter #'sudoku-solve-bench--turnable-p all))
           (times (cl-loop
                   for step below 8
                   collect (cl-loop for puzzle in-ref puzzles
                                    do (cl-callf sudoku-solve-bench--turn
                                           puzzle (zerop (% step 2)))
                                    collect (sudoku-solve-bench--do
                                             'prove puzzle 1))))
           (totals (mapcar (apply-partially #'apply #'+) times)))
      (sudoku-solve-bench--row set (apply #'min totals) (apply #'max totals)
                               (apply #'max (flatten-tree times))))))

(provide 'variants)
;;; variants.el ends here
