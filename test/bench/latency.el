;;; latency.el --- How long a user waits  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The suites `quit', `live' and `board', which suites.el loads.

;;; Code:

(require 'cl-lib)
(require 'sudoku-solve-mode)

(declare-function sudoku-solve-bench--header "suites")
(declare-function sudoku-solve-bench--repeat "suites")
(declare-function sudoku-solve-bench--row "suites")
(declare-function sudoku-solve-bench--text "suites")

(defun sudoku-solve-bench--in-terminal (setup work delay)
  "Run SETUP and WORK in an Emacs on a terminal, and quit WORK after DELAY.
Return the seconds that the quit took, or without DELAY that WORK did."
  (let* ((file (make-temp-file "sudoku"))
         (note `(write-region (format "%f " (float-time)) nil ,file t 'silent))
         (process-environment (cons "TERM=vt100" process-environment))
         (form `(progn (switch-to-buffer "work") ,setup (sudoku-solve--load)
                       (garbage-collect) ,note
                       (let ((end (condition-case nil
                                      (progn ,work (sleep-for ,(or delay 0))
                                             (float-time))
                                    (quit (float-time)))))
                         (write-region (format "%f" end) nil ,file t 'silent)
                         (kill-emacs))))
         (emacs (make-process
                 :name "emacs" :connection-type 'pty :filter #'ignore
                 :command (list (expand-file-name invocation-name
                                                  invocation-directory)
                                "-Q" "-nw" "-L" sudoku-solve--lisp-directory
                                "-l" "sudoku-solve"
                                "--eval" (prin1-to-string form))))
         (typed nil))
    (while (zerop (file-attribute-size (file-attributes file)))
      (accept-process-output emacs 0.005))
    (when delay
      (sleep-for delay)
      (setq typed (float-time))
      (process-send-string emacs "\C-g"))
    (while (process-live-p emacs) (accept-process-output emacs 0.05))
    (with-temp-buffer
      (insert-file-contents file)
      (delete-file file)
      (let ((start (read (current-buffer))))
        (- (read (current-buffer)) (or typed start))))))

(defun sudoku-solve-bench-quit ()
  "Quit each long job at nine points, and show how long Emacs took to stop."
  (sudoku-solve-bench--header "job" "whole, ms" "median quit, ms" "worst, ms")
  (let ((line (concat (sudoku-solve-generate :seed 1) "\n"))
        (listing '(sudoku-solve-all (make-string 81 ?.) :limit 2000000)))
    (pcase-dolist (`(,name ,setup ,work)
                   `(("solve 200,000 lines"
                      (dotimes (_ 200000) (insert ,line)) (sudoku-solve-buffer))
                     ("solve 50,000 with titles"
                      (dotimes (_ 50000) (insert "Next\n" ,line))
                      (sudoku-solve-buffer))
                     ("undo the solving of 1,000 Org tables"
                      (progn (org-mode)
                             (dotimes (_ 1000)
                               (insert (sudoku-solve-format ,line 'cells)
                                       "\n\n"))
                             (undo-boundary)
                             (sudoku-solve-buffer)
                             (undo-boundary))
                      (undo))
                     ("list 2,000,000 solutions" nil ,listing)
                     ("the same, with no garbage collection after it"
                      (setq gc-cons-threshold most-positive-fixnum) ,listing)))
      (let* ((whole (sudoku-solve-bench--in-terminal setup work nil))
             (times (sort (cl-loop for tenth from 1 to 9
                                   collect (sudoku-solve-bench--in-terminal
                                            setup work (* whole tenth 0.1)))
                          #'<)))
        (apply #'sudoku-solve-bench--row name
               (mapcar (lambda (seconds) (round seconds 0.001))
                       (list whole (nth 4 times) (nth 8 times))))))))

(defun sudoku-solve-bench-live ()
  "Time all that `sudoku-solve-mode' does for a key, in the middle of 5 MB."
  (sudoku-solve-bench--header "text" "ms")
  (let ((line (sudoku-solve-generate :seed 1)))
    (pcase-dolist (`(,name ,unit)
                   `(("one line of words" "words 1 2 . 3, ")
                     ("one line of puzzles" ,(concat line " "))
                     ("tables" ,(format "#+ATTR_SUDOKU: :givens %s\n%s\n\n" line
                                        (sudoku-solve-format line 'cells)))))
      (with-temp-buffer
        (insert (sudoku-solve-bench--repeat unit 5000000))
        (goto-char (/ (point-max) 2))
        (garbage-collect)
        (let ((start (float-time)))
          (sudoku-solve-mode)
          (sudoku-solve--eldoc)
          (sudoku-solve--show-clues (line-beginning-position)
                                    (line-end-position))
          (sudoku-solve-bench--row name (* 1000 (- (float-time) start))))))))

(defun sudoku-solve-bench--play (file)
  "Play a killer in this Emacs, write the ms of each key to FILE, and exit."
  (switch-to-buffer "killer")
  (org-mode)
  (cl-destructuring-bind (&key puzzle rules)
      (sudoku-solve-generate-variant 'killer :seed 1)
    (insert (format "#+ATTR_SUDOKU: :rules %s\n" rules)
            (sudoku-solve-format puzzle 'cells)))
  (sudoku-solve-play)
  (redisplay t)
  (let* ((keys (cl-loop for turn below 200
                        append (list (string (+ ?1 (% turn 9))) "u"
                                     (nth (% (/ turn 7) 4)
                                          '("C-f" "C-n" "C-b" "C-p")))))
         (time (lambda (key)
                 (let ((start (float-time)))
                   (execute-kbd-macro (kbd key))
                   (redisplay t)
                   (* 1000 (- (float-time) start)))))
         (times (list (mapcar time keys) (mapcar time (cons "f" keys)))))
    (write-region (prin1-to-string times) nil file)
    (kill-emacs)))

(defun sudoku-solve-bench-board ()
  "Time the keys on a 9x9 killer, in a terminal and any window on DISPLAY."
  (sudoku-solve-bench--header "frame" "notes" "median, ms" "mean, ms"
                              "95th percentile, ms" "worst, ms")
  (dolist (frame `("-nw" ,@(and (getenv "DISPLAY") '("--geometry=110x38"))))
    (let* ((file (make-temp-file "sudoku"))
           (process-environment `("TERM=xterm-256color" "LINES=50" "COLUMNS=110"
                                  ,@process-environment))
           (emacs (make-process
                   :name "emacs" :connection-type 'pty :filter #'ignore
                   :command
                   (list (expand-file-name invocation-name invocation-directory)
                         "-Q" frame "-L" sudoku-solve--lisp-directory
                         "--eval" "(setq native-comp-deferred-compilation nil)"
                         "-l" "test/bench/latency.el" "--eval"
                         (format "(sudoku-solve-bench--play %S)" file)))))
      (while (process-live-p emacs) (accept-process-output emacs 0.05))
      (cl-loop for notes in '("none" "all")
               for times in (read (sudoku-solve-bench--text file))
               for sorted = (sort times #'<)
               do (sudoku-solve-bench--row
                   frame notes (nth 300 sorted) (/ (apply #'+ sorted) 600)
                   (nth 570 sorted) (car (last sorted))))
      (delete-file file))))

(provide 'latency)
;;; latency.el ends here
