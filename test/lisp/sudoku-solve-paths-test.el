;;; sudoku-solve-paths-test.el --- Whole puzzles  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; A puzzle keeps its rules on every path.  A path is a function that takes a
;; plist of :puzzle and :rules, sends it somewhere, and returns what comes back.
;; The solutions that it should have come from the line and the rules directly.

;;; Code:

(require 'ob-emacs-lisp)
(require 'ob-sudoku)
(require 'ob-table)
(require 'ob-tangle)
(require 'sudoku-solve-file)
(require 'sudoku-solve-play)
(require 'sudoku-solve-testing)

;;;; Random puzzles

(defconst sudoku-solve-test-layouts
  '((4 4) (4 4) (6 6) (6 6 (box 3 2)) (5 5) (4 4 latin)
    (4 4 (jigsaw "AAAB CABB CCDB CDDD")) (3 5 (size 3 5)) (4 4 (values 0 3))
    (4 4 (values 1 6)) (6 6 (grids 4 r1c1 r3c3)))
  "Rows, columns, and the rules that shape the board.")

(defvar sudoku-solve-test-dice nil
  "The state of these tests' random numbers.
Emacs draws on that of `random' too, so a seed there does not repeat.")

(defun sudoku-solve-test-seed (seed)
  "Start the random numbers at SEED, or at any SEED in the environment."
  (setq sudoku-solve-test-dice
        (cl-make-random-state
         (if (getenv "SEED") (string-to-number (getenv "SEED")) seed))))

(defun sudoku-solve-test-below (limit)
  "Return a random whole number below LIMIT."
  (cl-random limit sudoku-solve-test-dice))

(defun sudoku-solve-test-one-of (items)
  "Return one of ITEMS at random."
  (seq-elt items (sudoku-solve-test-below (length items))))

(defun sudoku-solve-test-true-rule (solution columns)
  "Return a random rule that the line SOLUTION, with COLUMNS, obeys."
  (let* ((left (sudoku-solve-test-one-of
                (cl-loop for at below (1- (length solution))
                         unless (or (zerop (% (1+ at) columns))
                                    (string-search "#" (substring solution at
                                                                  (+ at 2))))
                         collect at)))
         (cells (cl-loop for at in (list left (1+ left))
                         collect (intern (format "r%dc%d" (1+ (/ at columns))
                                                 (1+ (% at columns))))))
         (one (- (aref solution left) ?0))
         (other (- (aref solution (1+ left)) ?0)))
    (sudoku-solve-test-one-of
     `((cage ,(+ one other) ,@cells)
       (thermo ,@(if (< one other) cells (reverse cells)))
       (,(if (cl-oddp one) 'odd 'even) ,(car cells))
       (difference ,(abs (- one other)) ,@cells)))))

(defun sudoku-solve-test-random-puzzle (board)
  "Return a plist of a puzzle on BOARD that has few solutions.
It has more of them without its last rule."
  (pcase-let* ((`(,rows ,columns . ,rules) board)
               (puzzle (sudoku-solve-generate
                        :seed (sudoku-solve-test-below 1000) :rules rules
                        :size (unless (memq (car-safe (car rules))
                                            '(size grids))
                                rows)))
               (solution (sudoku-solve puzzle :rules rules)))
    (cl-loop
     for rule = (sudoku-solve-test-true-rule solution columns)
     for at = (sudoku-solve-test-below (length puzzle))
     for thinner = (if (eq (aref puzzle at) ?#) puzzle
                     (sudoku-solve-test-with puzzle at ?.))
     for ruled = (list :puzzle thinner :rules (append rules (list rule)))
     when (< (sudoku-solve-count ruled :limit 40)
             (sudoku-solve-count thinner :rules rules :limit 40))
     return ruled)))

(defun sudoku-solve-test-solutions (puzzle)
  "Return all the solutions of PUZZLE, in order."
  (sort (sudoku-solve-all puzzle :limit 100) #'string<))

;;;; Org files

(defmacro sudoku-solve-test-with-files (&rest body)
  "Run BODY in a new directory, and then remove it and its buffers."
  (declare (indent 0) (debug t))
  `(let* ((directory (file-name-as-directory (make-temp-file "sudoku" t)))
          (default-directory directory)
          (org-confirm-babel-evaluate nil)
          (org-babel-library-of-babel nil)
          (standard-output #'ignore)
          (inhibit-message t))
     (unwind-protect (save-window-excursion ,@body)
       (dolist (buffer (buffer-list))
         (when (string-prefix-p directory (or (buffer-file-name buffer) ""))
           (with-current-buffer buffer (set-buffer-modified-p nil))
           (kill-buffer buffer)))
       (delete-directory directory t))))

(defun sudoku-solve-test-fill (template puzzle)
  "Return TEMPLATE with the parts of PUZZLE in place of their names."
  (let ((rules (plist-get puzzle :rules)) (case-fold-search nil))
    (replace-regexp-in-string
     "@[a-z]+"
     (lambda (name)
       (pcase name
         ("@rules" (prin1-to-string rules))
         ("@first" (prin1-to-string (butlast rules)))
         ("@last" (prin1-to-string (last rules)))
         ("@attributes" (format "#+ATTR_SUDOKU: :rules %S" rules))
         ("@line" (plist-get puzzle :puzzle))
         ("@table" (replace-regexp-in-string
                    "^#\\+.*\n" "" (sudoku-solve-format puzzle 'cells)))
         ("@show" "#+begin_src sudoku :solutions 0")
         ("@end" "#+end_src")))
     template t t)))

(defun sudoku-solve-test-visit (name template puzzle)
  "Make the file NAME from TEMPLATE and PUZZLE, and switch to its end."
  (write-region (sudoku-solve-test-fill template puzzle) nil name nil 'silent)
  (set-buffer (find-file-noselect name))
  (goto-char (point-max)))

(defconst sudoku-solve-test-library
  "@attributes\n#+NAME: p\n@table\n
@attributes\n#+NAME: with:colon\n@table\n
@attributes\n#+NAME: lisp\n#+begin_src emacs-lisp\n\"@line\"\n@end\n
#+NAME: made\n#+begin_src emacs-lisp\n\"@line\"\n@end\n
@attributes\n#+RESULTS: made\n: @line\n
@attributes\n\n#+NAME: text\n#+begin_src text\n@line\n@end\n
#+NAME: cached\n@show :rules '@rules :cache yes\n@line\n@end\n
#+NAME: file\n@show :rules '@rules :file x.svg\n@line\n@end\n
#+NAME: bare\n@table\n
@attributes\n#+NAME: example\n#+begin_example\n@line\n#+end_example\n
@attributes\n#+NAME: s\n@show\n@line\n@end\n
#+NAME: h\n@show :rules '@rules\n@line\n@end\n
#+NAME: f\n@show :var puzzle=bare\n@end\n\n"
  "One puzzle in many named elements.")

(defconst sudoku-solve-test-calls
  '("@show :rules '@rules\n@line\n@end"
    "@attributes\n@show\n@line\n@end"
    "@attributes\nSome\nwords.\n\n@show\n@line\n@end"
    "#+HEADER: :rules '@last\n@show :rules '@first\n@line\n@end"
    "* A\n:PROPERTIES:\n:header-args: :rules '@rules\n:END:\n@show\n@line\n@end"
    "@show :var puzzle=p\n@end" "@show :var puzzle=p()\n@end"
    "@show :var puzzle=p[,]\n@end" "@show :var puzzle=example\n@end"
    "@show :var puzzle=(org-babel-ref-resolve \"p\")\n@end"
    "@show :var puzzle=(sudoku-solve-org-puzzle 'p)\n@end"
    "@show :var puzzle=library.org:p\n@end"
    "@show :var puzzle=s\n@end" "@show :var puzzle=h\n@end"
    "@show :var puzzle=f(puzzle=p)\n@end"
    "@show :noweb yes\n<<s>>\n@end" "@show :noweb yes\n<<h>>\n@end"
    "@show :noweb yes\n<<s()>>\n@end" "@show :noweb yes\n<<p>>\n@end"
    "@show :noweb yes\n<<text>>\n@end" "@show :noweb yes\n<<lisp()>>\n@end"
    "@show :var puzzle=lisp\n@end" "@show :var puzzle=made\n@end"
    "@show :var puzzle=(sudoku-solve-org-puzzle 'file)\n@end"
    "@attributes\n\n@show :var puzzle=bare\n@end"
    "@attributes\n\n#+CALL: f(bare)"
    "* A\n:PROPERTIES:\n:header-args: :rules '(latin)\n:END:\n#+CALL: h()"
    "@attributes\n#+begin_src emacs-lisp :results raw\n(org-sbe f)\n@end"
    "#+begin_src emacs-lisp :var x=cached :results raw
\(progn (save-excursion (org-babel-goto-named-src-block \"cached\")
                        (org-babel-execute-src-block))
       (org-babel-ref-resolve \"cached\"))\n@end"
    "@show :var puzzle=p :results list\n@end"
    "@show :var puzzle=p :results table\n@end"
    "@show :var puzzle=p :results drawer\n@end"
    "@show :var puzzle=p :results verbatim\n@end"
    "#+CALL: s()" "#+CALL: library.org:s()" "#+CALL: f(p)"
    "@attributes\n#+CALL: f(bare)"
    "#+begin_src emacs-lisp :var x=s :results raw\nx\n@end"
    "#+begin_src emacs-lisp :results raw
\(sudoku-solve-format (sudoku-solve-org-puzzle \"h\") 'cells)\n@end"
    "#+begin_src emacs-lisp :results raw\n(org-sbe s)\n@end")
  "Ways to have Babel write the puzzle of `sudoku-solve-test-library'.")

(defun sudoku-solve-test-run-last ()
  "Run the last block or call twice, and return the text of its results."
  (dotimes (_ 2)
    (goto-char (point-max))
    (re-search-backward "^#\\+\\(begin_src\\|CALL\\)")
    (org-ctrl-c-ctrl-c))
  (search-forward "#+RESULTS:")
  (buffer-substring-no-properties (point) (point-max)))

(defun sudoku-solve-test-by-babel (call puzzle)
  "Return the result of CALL, below the library of PUZZLE."
  (sudoku-solve-test-with-files
    (sudoku-solve-test-visit "library.org" sudoku-solve-test-library puzzle)
    (sudoku-solve-test-visit
     "main.org" (concat sudoku-solve-test-library call "\n") puzzle)
    (sudoku-solve-test-run-last)))

(defun sudoku-solve-test-by-library-of-babel (call puzzle)
  "Return the result of CALL, once the library of PUZZLE has been ingested."
  (sudoku-solve-test-with-files
    (sudoku-solve-test-visit "library.org" sudoku-solve-test-library puzzle)
    (org-babel-lob-ingest "library.org")
    (sudoku-solve-test-visit "main.org" call puzzle)
    (sudoku-solve-test-run-last)))

(defun sudoku-solve-test-by-file (name arguments puzzle)
  "Return the file NAME, as a block with ARGUMENTS writes it for PUZZLE."
  (sudoku-solve-test-with-files
    (sudoku-solve-test-visit
     "main.org" (format "#+ATTR_SUDOKU: :rules @first\n@show :rules '@last %s %s
@line\n@end\n" arguments name) puzzle)
    (if (equal arguments ":tangle")
        (org-babel-tangle)
      (sudoku-solve-test-run-last))
    (sudoku-solve-test-file (expand-file-name name))))

(defun sudoku-solve-test-by-command (template puzzle)
  "Return the puzzle that the commands see in the Org TEMPLATE of PUZZLE."
  (sudoku-solve-test-with-files
    (sudoku-solve-test-visit
     "setup.org" "#+PROPERTY: header-args:sudoku :rules '@rules\n" puzzle)
    (sudoku-solve-test-visit "main.org" template puzzle)
    (search-backward (plist-get puzzle :puzzle))
    (sudoku-solve-format
     (plist-get (sudoku-solve--ask nil 'sudoku-core--locate
                                   (sudoku-solve--passage) nil)
                :puzzle)
     'cells)))

;;;; The other paths

(defun sudoku-solve-test-by-convert (styles puzzle)
  "Return the last grid once PUZZLE is converted to each of STYLES in turn."
  (sudoku-solve-test-in (sudoku-solve-test-fill "@attributes\n@line\n" puzzle)
    (dolist (style styles (car (last (sudoku-solve-parse (buffer-string)))))
      (goto-char (point-max))
      (sudoku-solve-convert style))))

(defun sudoku-solve-test-by-board (puzzle)
  "Return the table of PUZZLE after some notes are made on the board."
  (sudoku-solve-test-in (sudoku-solve-test-fill "@attributes\n@table\n" puzzle)
    (let ((source (current-buffer)) (inhibit-message t))
      (forward-line)
      (sudoku-solve-play)
      (dolist (key (split-string "m 1 <right> 1 <down> 1 <right> 1"))
        (ignore-error user-error (execute-kbd-macro (kbd key))))
      (kill-buffer)
      (with-current-buffer source (buffer-string)))))

(defconst sudoku-solve-test-styles
  '(boxes cells line grid unicode csv sdk latex pencil))

(defun sudoku-solve-test-paths ()
  "Return each path as a function and its first arguments."
  `((sudoku-solve-test-by-board)
    ,@(cl-loop
       for style in sudoku-solve-test-styles
       collect `(,(lambda (style puzzle) (sudoku-solve-format puzzle style))
                 ,style)
       collect `(sudoku-solve-test-by-convert
                 (,style ,(sudoku-solve-test-one-of sudoku-solve-test-styles))))
    ,@(cl-loop for call in sudoku-solve-test-calls
               collect `(sudoku-solve-test-by-babel ,call))
    ,@(cl-loop for call in '("#+CALL: s()\n" "@show :var puzzle=h\n@end\n")
               collect `(sudoku-solve-test-by-library-of-babel ,call))
    (sudoku-solve-test-by-file "x.csv" ":file")
    (sudoku-solve-test-by-file "x.sdk" ":file")
    (sudoku-solve-test-by-file "x.txt" ":tangle")
    ,@(cl-loop
       for head in '("#+SETUPFILE: setup.org\n@show"
                     "#+PROPERTY: header-args :rules '@rules\n@show"
                     "#+HEADER: :rules '@last\n@show :rules '@first")
       collect `(sudoku-solve-test-by-command
                 ,(concat head "\n@line\n@end\n")))))

;;;; Tests

(ert-deftest sudoku-solve-keeps-a-random-puzzles-solutions-on-every-path ()
  (sudoku-solve-test-seed 1)
  (dotimes (_ 2)
    (dolist (path (sudoku-solve-test-paths))
      (let ((puzzle (sudoku-solve-test-random-puzzle
                     (sudoku-solve-test-one-of sudoku-solve-test-layouts))))
        (ert-info ((prin1-to-string (list path puzzle)))
          (let ((text (apply (car path) `(,@(cdr path) ,puzzle))))
            (ert-info ((format "%s" text))
              (should (equal (sudoku-solve-test-solutions text)
                             (sudoku-solve-test-solutions puzzle))))))))))

(ert-deftest sudoku-solve-keeps-a-random-puzzles-solutions-in-a-link ()
  (sudoku-solve-test-seed 2)
  (let ((written 0))
    (dotimes (_ 40)
      (let* ((puzzle (sudoku-solve-test-random-puzzle
                      (sudoku-solve-test-one-of sudoku-solve-test-layouts)))
             (link (ignore-error sudoku-solve-impossible
                     (sudoku-solve-format puzzle 'fpuzzles))))
        (when link
          (cl-incf written)
          (should (equal (sudoku-solve-test-solutions link)
                         (sudoku-solve-test-solutions puzzle)))
          (should (equal (sudoku-solve-test-solutions
                          (car (sudoku-solve-parse link)))
                         (sudoku-solve-test-solutions puzzle))))))
    (should (> written 15))))

(ert-deftest sudoku-solve-keeps-random-puzzles-whole-in-a-file-or-a-pipe ()
  (sudoku-solve-test-seed 3)
  (let ((text "") (expected ""))
    (dotimes (_ 20)
      (let ((puzzle (sudoku-solve-test-random-puzzle
                     (sudoku-solve-test-one-of sudoku-solve-test-layouts))))
        (pcase-let* ((`(,template . ,copies)
                      (sudoku-solve-test-one-of
                       '(("@attributes\n@line\n@line\n@line\n\n" . 3)
                         ("@attributes\n@table\n\n" . 1)
                         ("@show :rules '@rules\n@line\n@end\n\n" . 1))))
                     ((map :status :solution) (sudoku-solve-check puzzle)))
          (cl-callf concat text (sudoku-solve-test-fill template puzzle))
          (dotimes (_ copies)
            (cl-callf concat expected (format "%s %s\n" status solution))))))
    (dolist (ending '("\n" "\r\n"))
      (let* ((text (string-replace "\n" ending text))
             (file (make-temp-file "sudoku" nil nil text)))
        (should (equal (sudoku-solve-batch text) expected))
        (should (equal (sudoku-solve-test-files text "-" file)
                       (list 0 (concat expected expected) "")))
        (delete-file file)))))

(defconst sudoku-solve-test-diagonal
  '(:puzzle ".4......12......" :rules (diagonal))
  "A puzzle that has one solution under its rule, and others without.")

(ert-deftest sudoku-solve-babel-names-what-would-lose-a-rule ()
  (pcase-dolist
      (`(,call ,cause)
       '(("@show :rule diagonal\n@line\n@end" "Unknown attribute :rule")
         ("@show :var puzzle=(reverse (org-babel-ref-resolve \"p\"))\n@end"
          "has lost them")
         ("#+NAME: u\n#+begin_src emacs-lisp :var x=p\n\"@line\"\n@end
@show :noweb yes\n<<u()>>\n@end" "has lost them")
         ("#+ATTR_SUDOKO: :rules (latin)\n@show\n@line\n@end" "To hold")
         ("#+begin_src emacs-lisp\n(org-babel-execute:sudoku \"1\" \
'((:result-params \"replace\")))\n@end" "before ob-sudoku was loaded")))
    (should (string-search cause (sudoku-solve-test-refusal
                                  (sudoku-solve-test-by-babel
                                   call sudoku-solve-test-diagonal))))))

(ert-deftest sudoku-solve-babel-takes-rules-with-a-table-it-finds-oddly ()
  (dolist (call `("@show :noweb yes\n<<p()>>\n@end"
                  ,@(and (version<= "9.7" (org-version))
                         '("@show :var puzzle=with:colon\n@end"
                           "@show :var puzzle=s[]\n@end"))))
    (should (equal (sudoku-solve-all
                    (sudoku-solve-test-by-babel
                     call '(:puzzle "1234341221.3...." :rules ((odd r4c2)))))
                   '("1234341221434321")))))

(ert-deftest sudoku-solve-babel-adds-no-lines-to-another-language ()
  (dolist (call '("\"<<h>>\"" "<<lisp>>" "\"<<lisp()>>\""))
    (should (equal (sudoku-solve-test-by-babel
                    (format "#+begin_src emacs-lisp :noweb yes\n%s\n@end" call)
                    sudoku-solve-test-diagonal)
                   "\n: .4......12......\n"))))

(ert-deftest sudoku-solve-leaves-an-inline-block-with-rules-to-babel ()
  (sudoku-solve-test-in (format "So src_sudoku[:rules diagonal]{%s} it is."
                                sudoku-solve-test-line)
    (should (string-search "inline block" (sudoku-solve-test-refusal
                                           (sudoku-solve-buffer))))))

(ert-deftest sudoku-solve-babel-says-that-there-are-more-solutions ()
  (pcase-dolist (`(,arguments ,has-more) '(("" t) (":rules diagonal" nil)))
    (sudoku-solve-test-in
        (format "#+begin_src sudoku %s\n.4......12......\n#+end_src" arguments)
      (org-mode)
      (let* ((org-confirm-babel-evaluate nil)
             (said (sudoku-solve-test-said (org-ctrl-c-ctrl-c))))
        (should (eq (and (string-search "more than one" (or said "")) t)
                    has-more))))))

(ert-deftest sudoku-solve-evaluates-no-header-of-a-block ()
  (dolist (mode '(org-mode text-mode))
    (sudoku-solve-test-in "#+begin_src sudoku :rules (error \"Ran\")
.4......12......\n#+end_src\n"
      (funcall mode)
      (should (string-prefix-p "Unknown rule" (sudoku-solve-test-refusal
                                               (sudoku-solve-buffer)))))))

(ert-deftest sudoku-solve-refuses-an-edit-buffer-that-lacks-its-rules ()
  (dolist (form '("#+begin_example\n%s\n#+end_example\n" ": %s\n"
                  "#+begin_src text\n%s\n#+end_src\n"))
    (dolist (above '("" "#+ATTR_SUDOKU: :rules (diagonal)\n"))
      (sudoku-solve-test-in (concat above (format form ".4......12......"))
        (org-mode)
        (search-forward "12")
        (sudoku-solve-test-said (org-edit-special))
        (unwind-protect
            (if (equal above "")
                (should (string-prefix-p "Solved" (sudoku-solve-test-said
                                                   (sudoku-solve-buffer))))
              (should (string-search "rules" (sudoku-solve-test-refusal
                                              (sudoku-solve-buffer)))))
          (org-edit-src-abort))))))

(ert-deftest sudoku-solve-solves-nothing-around-an-unread-rule ()
  (let* ((rules '(diagonal (unread "Liars lie.")))
         (puzzle (list :puzzle ".4......12......" :rules rules))
         (text (sudoku-solve-format puzzle 'grid)))
    (should (equal (plist-get (car (sudoku-solve-parse text)) :rules) rules))
    (dolist (function '( sudoku-solve sudoku-solve-check sudoku-solve-count
                         sudoku-solve-all sudoku-solve-candidates
                         sudoku-solve-steps sudoku-solve-rate
                         sudoku-solve-search sudoku-solve-harden))
      (dolist (source (list puzzle text))
        (should (string-search "Liars lie."
                               (sudoku-solve-test-refusal
                                (funcall function source)
                                'sudoku-solve-unknown-rules)))))
    (should (string-prefix-p "unreadable" (sudoku-solve-batch text)))
    (dolist (command '( sudoku-solve-buffer sudoku-solve-at-point
                        sudoku-solve-cell sudoku-solve-next sudoku-solve-hint
                        sudoku-solve-describe sudoku-solve-explain))
      (sudoku-solve-test-in text
        (goto-char (1- (point-max)))
        (should (string-search "Liars lie."
                               (sudoku-solve-test-refusal (funcall command))))
        (should (equal (buffer-string) text))))))

(ert-deftest sudoku-solve-writes-the-setters-solution-if-it-cannot-solve ()
  (let ((above "#+ATTR_SUDOKU: :rules ((unread \"Liars lie.\"))
#+ATTR_SUDOKU: :solution 3421213412434312\n"))
    (dolist (command '(sudoku-solve-buffer sudoku-solve-next))
      (sudoku-solve-test-in (concat above ".4......12......\n")
        (should (string-search "own solution"
                               (sudoku-solve-test-said (funcall command))))
        (should (equal (buffer-string)
                       (concat above (sudoku-solve-test-as
                                      'boxes "3421213412434312"))))))))

(ert-deftest sudoku-solve-refuses-a-malformed-plist ()
  (dolist (more '((:rule (diagonal)) (:title 1) (:givens "1") (:rules . 1)))
    (should-error (sudoku-solve (append '(:puzzle ".4......12......") more))
                  :type 'sudoku-solve-error)))

(provide 'sudoku-solve-paths-test)
;;; sudoku-solve-paths-test.el ends here
