;;; sudoku-solve-safety-test.el --- No harm  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Rules are never dropped, and nothing but a grid is ever changed.

;;; Code:

(require 'org)
(require 'sudoku-solve-mode)
(require 'sudoku-solve-testing)

;;;; Rules

(defconst sudoku-solve-test-knight "#+ATTR_SUDOKU: :rules (anti-knight)\n")

(defconst sudoku-solve-test-loose
  (mapcar (lambda (digit) (concat digit (make-string 80 ?.))) '("1" "2" "3"))
  "Puzzles whose first solution breaks `anti-knight' unless it is asked for.")

(defun sudoku-solve-test-knight-lines (&optional lines)
  "Return the solutions of LINES, by default the loose puzzles, as a batch has."
  (mapconcat (lambda (line)
               (format "unique %s\n" (sudoku-solve line :rules '(anti-knight))))
             (or lines sudoku-solve-test-loose) ""))

(ert-deftest sudoku-solve-keeps-rules-across-text ()
  (pcase-dolist (`(,count ,command) '((2 sudoku-solve-buffer)
                                      (2 sudoku-solve-at-point)
                                      (500 sudoku-solve-at-point)))
    (sudoku-solve-test-in
        (concat sudoku-solve-test-knight
                (apply #'concat (make-list count "Some words.\n"))
                (sudoku-solve-test-as 'grid (car sudoku-solve-test-loose)))
      (goto-char (point-max))
      (narrow-to-region (line-beginning-position -10) (point))
      (funcall command)
      (should (equal (sudoku-solve-read (buffer-string))
                     (list (sudoku-solve (car sudoku-solve-test-loose)
                                         :rules '(anti-knight))))))))

(ert-deftest sudoku-solve-says-that-a-heading-parts-a-grid-from-its-rules ()
  (let ((text (concat sudoku-solve-test-knight "* Next\n"
                      sudoku-solve-test-line)))
    (dolist (command '(sudoku-solve-buffer sudoku-solve-at-point))
      (sudoku-solve-test-in text
        (forward-line 2)
        (should (string-match-p "does not apply.*heading"
                                (sudoku-solve-test-refusal (funcall command))))
        (should (equal (buffer-string) text))))))

(ert-deftest sudoku-solve-leaves-rules-that-are-not-the-grids-alone ()
  (pcase-dolist (`(,above ,below)
                 `((,(concat sudoku-solve-test-knight
                             "#+begin_src sudoku :var puzzle=p\n#+end_src\n\n")
                    "")
                   ("" ,(concat "\n" sudoku-solve-test-knight))))
    (sudoku-solve-test-in (concat above sudoku-solve-test-grid below)
      (sudoku-solve-buffer)
      (should (equal (buffer-string)
                     (concat above sudoku-solve-test-table below))))))

(ert-deftest sudoku-solve-keeps-rules-on-all-of-a-run ()
  (let ((text (concat sudoku-solve-test-knight
                      (string-join sudoku-solve-test-loose "\n") "\n")))
    (sudoku-solve-test-in text
      (sudoku-solve-buffer)
      (should (equal (sudoku-solve-batch (buffer-string))
                     (sudoku-solve-test-knight-lines)))
      (should (= (how-many "anti-knight") 3)))
    (dolist (command (list #'sudoku-solve-at-point
                           (lambda () (sudoku-solve-at-point t))
                           (lambda () (sudoku-solve-convert 'grid))
                           (lambda () (sudoku-solve-new 'easy))
                           (lambda ()
                             (narrow-to-region (point) (line-end-position))
                             (sudoku-solve-buffer)
                             (widen))))
      (sudoku-solve-test-in text
        (forward-line 2)
        (funcall command)
        (sudoku-solve-buffer)
        (dolist (line sudoku-solve-test-loose)
          (should (string-search (sudoku-solve-test-knight-lines (list line))
                                 (sudoku-solve-batch (buffer-string)))))))))

(ert-deftest sudoku-solve-next-follows-an-edited-attribute-line ()
  (let ((overriding-terminal-local-map nil)
        (line (car sudoku-solve-test-loose)))
    (sudoku-solve-test-in (concat "#+ATTR_SUDOKU: :rules (diagonal)\n" line)
      (sudoku-solve-buffer)
      (search-forward "diagonal")
      (replace-match "anti-knight")
      (dolist (solution (sudoku-solve-all line :rules '(anti-knight) :limit 2))
        (sudoku-solve-next)
        (should (equal (buffer-string)
                       (concat sudoku-solve-test-knight
                               (sudoku-solve-format solution 'boxes))))))
    (sudoku-solve-test-in (concat "#+ATTR_SUDOKU: :rules (diagonal)\n" line)
      (sudoku-solve-buffer t)
      (sudoku-solve-next)
      (search-forward "diagonal")
      (replace-match "anti-knight")
      (should (string-match-p
               "rules have changed"
               (sudoku-solve-test-refusal (sudoku-solve-next)))))))

(ert-deftest sudoku-solve-gives-a-kept-solution-its-rules ()
  (let ((rules "#+ATTR_SUDOKU: :rules ((jigsaw \"AAAB CABB CCDB CDDD\"))\n"))
    (sudoku-solve-test-in (concat rules ".2.3..........1.\n")
      (dotimes (_ 2)
        (sudoku-solve-buffer t)
        (should (equal (buffer-string)
                       (concat rules ".2.3..........1.\n" rules "\
| 1 2 4 3 |\n| 4 3 2 1 |\n| 2 1 3 4 |\n| 3 4 1 2 |\n"))))
      (goto-char (point-max))
      (should (string-match-p
               "complete and correct"
               (sudoku-solve-test-said (sudoku-solve-describe)))))))

(ert-deftest sudoku-solve-new-obeys-the-rules-above-it ()
  (sudoku-solve-test-in "#+ATTR_SUDOKU: :rules (diagonal)\n"
    (goto-char (point-max))
    (sudoku-solve-new 'easy)
    (should (eq (plist-get (sudoku-solve-check (buffer-string)) :status)
                'unique))))

;;;; The rest of the buffer

(defmacro sudoku-solve-test-visiting (text &rest body)
  "Run BODY in a buffer that visits a new file with TEXT."
  (declare (indent 1) (debug t))
  `(let ((file (make-temp-file "sudoku" nil ".txt" ,text)))
     (with-current-buffer (find-file-noselect file)
       (unwind-protect (progn ,@body)
         (set-buffer-modified-p nil)
         (kill-buffer)
         (delete-file file)))))

(ert-deftest sudoku-solve-never-rolls-back-a-revert ()
  (pcase-dolist (`(,revert ,signal ,text)
                 `((t t "Newer.\n") (t nil "Newer.\n")
                   (nil nil ,sudoku-solve-test-table)))
    (sudoku-solve-test-visiting sudoku-solve-test-grid
      (let ((file buffer-file-name) (questions 0) (create-lockfiles nil))
        (with-temp-file file (insert "Newer.\n"))
        (set-file-times file (time-add nil 10))
        (load "userlock" nil t)
        (cl-letf (((symbol-function 'ask-user-about-supersession-threat)
                   (lambda (file)
                     (cl-incf questions)
                     (when revert (revert-buffer t t))
                     (when signal (signal 'file-supersession (list file))))))
          (ignore-errors (sudoku-solve-buffer)))
        (should (equal (list questions (buffer-string) (buffer-modified-p))
                       (list 1 text (not revert))))))))

(ert-deftest sudoku-solve-undo-leaves-a-file-unmodified ()
  (sudoku-solve-test-visiting sudoku-solve-test-grid
    (sudoku-solve-buffer)
    (primitive-undo 1 buffer-undo-list)
    (should-not (buffer-modified-p))))

(ert-deftest sudoku-solve-follows-a-hook-that-inserts-a-line ()
  (dolist (hook '(before-change-functions after-change-functions))
    (dolist (place '("\\`" "^Prose"))
      (sudoku-solve-test-in
          (concat sudoku-solve-test-grid "Prose.\n" sudoku-solve-test-grid)
        (add-hook hook (lambda (&rest _)
                         (save-excursion
                           (goto-char (point-min))
                           (re-search-forward place)
                           (goto-char (match-beginning 0))
                           (insert "Hook.\n")))
                  nil t)
        (sudoku-solve-buffer)
        (should (equal (string-replace "Hook.\n" "" (buffer-string))
                       (concat sudoku-solve-test-table "Prose.\n"
                               sudoku-solve-test-table)))))))

(ert-deftest sudoku-solve-writes-nothing-if-a-hook-edits-a-grid ()
  (let ((text (concat sudoku-solve-test-grid
                      "Prose.\n" sudoku-solve-test-grid)))
    (sudoku-solve-test-in text
      (add-hook 'before-change-functions
                (lambda (&rest _) (save-excursion (goto-char 20) (insert "x")))
                nil t)
      (should (string-prefix-p
               "Something else changed the text"
               (sudoku-solve-test-refusal (sudoku-solve-buffer))))
      (should (equal (buffer-string) text)))))

(ert-deftest sudoku-solve-fills-a-table-around-what-is-in-it ()
  (sudoku-solve-test-in (sudoku-solve-test-as 'cells sudoku-solve-test-line)
    (search-forward "8")
    (let* ((at (1- (point)))
           (marker (copy-marker at))
           (overlay (make-overlay at (point))))
      (put-text-property at (point) 'note 'mine)
      (sudoku-solve-buffer)
      (should (equal (buffer-string)
                     (sudoku-solve-test-as 'cells sudoku-solve-test-solution)))
      (should (equal (list (marker-position marker) (overlay-start overlay)
                           (overlay-end overlay) (get-text-property at 'note))
                     (list at at (1+ at) 'mine))))))

(ert-deftest sudoku-solve-goes-below-whatever-it-would-cut-in-two ()
  (dolist (mode '(org-mode fundamental-mode))
    (dolist (form `("* Monday\n:PROPERTIES:\n:GRID: %s\n:ID: four\n:END:\n"
                    "* TODO %s\nSCHEDULED: <2024-01-01 Mon>\n"
                    ,(concat "#+begin_src C\nchar *p = \"%s\";\n"
                             "/*\n * Hard.\n */\n#+end_src\n")
                    ,(concat "#+begin_src python\ngrid = '%s'\n"
                             (apply #'concat (make-list 200 "pass\n"))
                             "#+end_src\n")
                    "| Mon | %s |\n| Tue | none |\n#+TBLFM: $1=$1\n\n"))
      (let ((above (format form sudoku-solve-test-line)))
        (sudoku-solve-test-in (concat (string-trim-right above) "\nMore\n")
          (funcall mode)
          (dotimes (_ 2)
            (sudoku-solve-buffer)
            (should (equal (buffer-string)
                           (concat above sudoku-solve-test-table
                                   "More\n")))))))))

(ert-deftest sudoku-solve-puts-a-table-in-a-comment-in-a-program ()
  (pcase-dolist
      (`(,mode ,above ,margin ,close)
       `((emacs-lisp-mode "(defvar p \"%s\")\n" ";; ")
         (emacs-lisp-mode "(defvar p \"%s\n\nmore\")\n" ";; ")
         (python-mode "def f():\n    p = '%s' + \\\n    ''\n" "    # ")
         (c++-mode "auto p = \"%s\"; /* hard,\n  very */\n" "  // ")
         (c-mode "char *p = \"%s\";\n/*\n" "" "*/\n")))
    (let ((above (format above sudoku-solve-test-line)))
      (sudoku-solve-test-in (concat (string-remove-suffix "/*\n" above) "end\n")
        (sudoku-solve-test-said (funcall mode))
        (dotimes (_ 2)
          (sudoku-solve-buffer)
          (should (equal (buffer-string)
                         (concat above (sudoku-solve-test-prefixed
                                        margin sudoku-solve-test-table)
                                 close "end\n"))))))))

(ert-deftest sudoku-solve-tells-a-programs-data-from-a-pasted-grid ()
  (let ((rows (pp-to-string (sudoku-solve-test-rows sudoku-solve-test-line 0))))
    (pcase-dolist (`(,before ,after)
                   `((,sudoku-solve-test-grid ,sudoku-solve-test-table)
                     (,rows ,(concat rows " ;;\n"
                                     (sudoku-solve-test-prefixed
                                      " ;; " sudoku-solve-test-table)))))
      (sudoku-solve-test-in before
        (lisp-interaction-mode)
        (sudoku-solve-buffer)
        (should (equal (buffer-string) after))))
    (sudoku-solve-test-in rows
      (prog-mode)
      (should (string-match-p
               "no comments"
               (sudoku-solve-test-refusal (sudoku-solve-buffer)))))))

(ert-deftest sudoku-solve-can-undo-past-the-outer-limit ()
  (pcase-dolist (`(,title ,count) '(("" 6000) ("Next.\n" 1200)))
    (let* ((line (sudoku-solve-test-with sudoku-solve-test-solution 0 ?.))
           (text (apply #'concat (make-list count (concat title line "\n"))))
           (undo-outer-limit 20000))
      (sudoku-solve-test-in text
        (sudoku-solve-buffer)
        (let ((solved (buffer-string)))
          (dolist (expected (list text solved))
            (garbage-collect)
            (let ((record buffer-undo-list))
              (setq buffer-undo-list nil)
              (primitive-undo 1 record))
            (should (eq t (compare-strings (buffer-string) 0 nil
                                           expected 0 nil)))))))))

(ert-deftest sudoku-solve-at-point-never-cuts-a-stack ()
  (let ((rows (replace-regexp-in-string
               "\\." "x" (sudoku-solve-test-as 'sdk sudoku-solve-test-line))))
    (dolist (above '(14 20))
      (sudoku-solve-test-in (apply #'concat (make-list 40 rows))
        (forward-line (+ (* 9 above) 4))
        (sudoku-solve-at-point)
        (should (equal (buffer-string)
                       (apply #'concat `(,@(make-list above rows)
                                         ,sudoku-solve-test-table
                                         ,@(make-list (- 39 above) rows)))))))))

(ert-deftest sudoku-solve-leaves-each-grid-whole-when-an-undo-is-quit ()
  (let* ((puzzle (concat (sudoku-solve-test-as 'cells "1.....2..3.....4") "\n"))
         (text (apply #'concat (make-list 1200 puzzle)))
         (changes 0))
    (sudoku-solve-test-in text
      (sudoku-solve-buffer)
      (let* ((solved (buffer-string))
             (record (cl-shiftf buffer-undo-list nil))
             (after-change-functions
              (list (lambda (&rest _)
                      (when (= (cl-incf changes) 101) (setq quit-flag t))))))
        (should (eq 'quit (condition-case nil (primitive-undo 1 record)
                            (quit 'quit))))
        (should (= changes 102))
        (should (equal (sudoku-solve-read (buffer-string))
                       (append (make-list 51 "1.....2..3.....4")
                               (make-list 1149 "1243342143122134"))))
        (primitive-undo 1 (cl-shiftf buffer-undo-list nil))
        (should (equal (buffer-string) solved))
        (primitive-undo 1 record)
        (should (equal (buffer-string) text))))))

(ert-deftest sudoku-solve-writes-no-frame-into-a-unibyte-buffer ()
  (sudoku-solve-test-in sudoku-solve-test-grid
    (set-buffer-multibyte nil)
    (should (string-search "unibyte" (sudoku-solve-test-refusal
                                      (sudoku-solve-convert 'unicode))))
    (should (equal (buffer-string) sudoku-solve-test-grid))))

(ert-deftest sudoku-solve-parts-no-block-from-its-results ()
  (pcase-dolist (`(,results ,gap)
                 '(("\n#+RESULTS:\n: done\n")
                   ("#+RESULTS:\n[[file:a.svg]]\n")
                   ("\n#+RESULTS[0a1b]:\n:results:\nx\n:end:\n")
                   ("\n#+RESULTS:\n| a |\n" "\n") ("\n#+RESULTS:\n" "\n")))
    (let ((above (format "#+begin_src sudoku\n%s\n#+end_src\n%s"
                         sudoku-solve-test-line results)))
      (sudoku-solve-test-in (concat above "\nMore\n")
        (org-mode)
        (sudoku-solve-buffer t)
        (should (equal (buffer-substring-no-properties 1 (point-max))
                       (concat above gap sudoku-solve-test-table
                               "\nMore\n")))))))

(defun sudoku-solve-test-titled-link (title)
  "Return a link to the sample with TITLE, which is its author too."
  (sudoku-solve-format
   (list :puzzle sudoku-solve-test-line :title title :author title) 'fpuzzles))

(ert-deftest sudoku-solve-keeps-a-title-as-text ()
  (dolist (title `("<script>" "--> */ -*- eval: x -*-" "a \"b\" \\ ,=1+1"
                   "#+ATTR_SUDOKU: :rules (diagonal)" ,sudoku-solve-test-line))
    (pcase-dolist (`(,mode ,form) '((html-mode "<!-- %s -->\n<p>\n")
                                    (html-mode "<!--\n%s\n-->\n<p>\n")
                                    (c-mode "/* %s */\n") (org-mode "%s\n")))
      (sudoku-solve-test-in (format form (sudoku-solve-test-titled-link title))
        (sudoku-solve-test-said (funcall mode) (sudoku-solve-buffer))
        (should (equal (cl-loop for grid in (sudoku-solve-parse (buffer-string))
                                collect (plist-get grid :title)
                                collect (plist-get grid :rules))
                       (list title nil title nil)))
        (should-not (re-search-forward "<script\\|-\\*-" nil t))
        (dolist (part '(":title" ":author" "| 5 2 1"))
          (search-forward part)
          (should (or (eq mode 'org-mode) (nth 4 (syntax-ppss)))))))))

(ert-deftest sudoku-solve-starts-no-formula-in-a-csv-file ()
  (let ((text (sudoku-solve-format '( :puzzle "1..............."
                                      :title "a,=1;=2" :rules (diagonal))
                                   'csv)))
    (should-not (string-match-p "[,;]=" text))
    (should (equal (plist-get (car (sudoku-solve-parse text)) :title)
                   "a,=1;=2"))))

(ert-deftest sudoku-solve-takes-thousands-of-long-rules ()
  ;; Module assertions take quadratic time, so this needs an Emacs without.
  (let* ((cells (cl-loop for at below 40 collect (cons (1+ (/ at 9))
                                                       (1+ (% at 9)))))
         (total (cl-loop for at below 40
                         sum (- (aref sudoku-solve-test-solution at) ?0)))
         (form `(princ (sudoku-solve
                        ,sudoku-solve-test-line
                        :rules (make-list 4000 '(sum ,total ,@cells))))))
    (should (equal (sudoku-solve-test-batch "" "-l" "sudoku-solve"
                                            "--eval" (prin1-to-string form))
                   (list 0 sudoku-solve-test-solution "")))))

;;;; The live mode

(ert-deftest sudoku-solve-mode-runs-no-other-checker ()
  (sudoku-solve-test-in sudoku-solve-test-clash
    (set-window-buffer nil (current-buffer))
    (let* ((runs 0)
           (early (lambda (&rest _) (cl-incf runs)))
           (late (lambda (&rest _) (cl-incf runs 100))))
      (add-hook 'flymake-diagnostic-functions early nil t)
      (sudoku-solve-mode)
      (add-hook 'flymake-diagnostic-functions late t t)
      (run-hooks 'post-command-hook)
      (flymake-start)
      (should (equal (list runs (length (flymake-diagnostics))) '(0 2)))
      (sudoku-solve-mode -1)
      (should-not flymake-mode)
      (should (seq-set-equal-p flymake-diagnostic-functions (list early late t)
                               #'eq)))))

(ert-deftest sudoku-solve-mode-follows-point-and-clears-up ()
  (sudoku-solve-test-in (concat (make-string 300 ?\n) sudoku-solve-test-clash)
    (let ((flymake-diagnostic-functions nil)) (flymake-mode))
    (sudoku-solve-mode)
    (pcase-dolist (`(,place ,count) `((1 0) (301 2) (1 0) (301 2)))
      (goto-char place)
      (run-hooks 'post-command-hook)
      (should (= (length (flymake-diagnostics)) count)))
    (sudoku-solve-mode -1)
    (should (equal (list flymake-mode (flymake-diagnostics)) '(t nil)))))

(ert-deftest sudoku-solve-goes-below-a-here-document ()
  (let ((text (format "cat <<EOF\n%sEOF\n" sudoku-solve-test-grid)))
    (sudoku-solve-test-in text
      (sudoku-solve-test-said (sh-mode) (sudoku-solve-buffer))
      (should (equal (buffer-string)
                     (concat text "#\n" (sudoku-solve-test-prefixed
                                         "# " sudoku-solve-test-table)))))))

(provide 'sudoku-solve-safety-test)
;;; sudoku-solve-safety-test.el ends here
