;;; sudoku-solve-docs-test.el --- Run the manual  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; In the manual, a Lisp form that is followed by ";; => VALUE" must give VALUE.
;; In an Org example, each block must run, and each other grid must be proper.

;;; Code:

(require 'ob-sudoku)
(require 'org)
(require 'sudoku-solve-testing)

(defun sudoku-solve-test-examples (language)
  "Return the manual's code blocks in LANGUAGE."
  (with-temp-buffer
    (let ((default-directory sudoku-solve-test-root))
      (mapc #'insert-file-contents
            (cons "README.md" (file-expand-wildcards "docs/*.md"))))
    (goto-char (point-min))
    (cl-loop while (search-forward (format "```%s\n" language) nil t)
             collect (buffer-substring (point) (- (search-forward "```") 3)))))

(ert-deftest sudoku-solve-manual-gives-true-values ()
  (let ((checked 0))
    (dolist (example (sudoku-solve-test-examples "elisp"))
      (sudoku-solve-test-in example
        (emacs-lisp-mode)
        (while (search-forward ";; => " nil t)
          (let ((form (save-excursion (goto-char (match-beginning 0))
                                      (backward-sexp)
                                      (read (current-buffer)))))
            (should (equal (eval form t) (read (current-buffer))))
            (cl-incf checked)))))
    (should (> checked 10))))

(ert-deftest sudoku-solve-manual-has-org-examples-that-work ()
  (let ((default-directory (file-name-as-directory (make-temp-file "sudoku" t)))
        (org-confirm-babel-evaluate nil))
    (unwind-protect
        (dolist (example (sudoku-solve-test-examples "org"))
          (sudoku-solve-test-in example
            (org-mode)
            (if (not (string-search "#+begin_src" example))
                (should (string-match-p
                         "unique\\|each with only one solution\\'"
                         (sudoku-solve-test-said (sudoku-solve-buffer))))
              (sudoku-solve-test-said (org-babel-execute-buffer))
              (should (= (how-many "^#\\+RESULTS")
                         (how-many "^#\\+begin_src"))))))
      (delete-directory default-directory t))))

(ert-deftest sudoku-solve-readme-shows-the-sample-before-and-after ()
  (dolist (text (list sudoku-solve-test-grid sudoku-solve-test-table))
    (should (string-search text (sudoku-solve-test-file "README.md")))))

(ert-deftest sudoku-solve-readme-shows-what-a-link-becomes ()
  (let ((example (seq-find (apply-partially #'string-prefix-p "https:")
                           (sudoku-solve-test-examples "org"))))
    (sudoku-solve-test-in (concat (car (split-string example)) "\n")
      (sudoku-solve-test-said (sudoku-solve-buffer))
      (should (equal (buffer-string) example)))))

(provide 'sudoku-solve-docs-test)
;;; sudoku-solve-docs-test.el ends here
