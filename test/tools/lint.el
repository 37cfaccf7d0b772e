;;; lint.el --- Run the Lisp linters  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Byte-compiles the files on the command line, and runs checkdoc and
;; package-lint on them.  None of the three sets an exit status by itself.

;;; Code:

(require 'bytecomp)
(require 'checkdoc)
(require 'package)

(defvar package-lint-main-file)
(declare-function package-lint-buffer "ext:package-lint")

(defconst sudoku-solve-lint-excused
  (rx (or
       ;; Version 0.16 knows no Emacs past 27.
       "dependency of the current Emacs" "is not installable" "uninstallable"
       ;; The package has no home page.
       "Homepage or URL header"
       ;; The module's prefix and Babel's hooks are ours too.
       (seq (or "sudoku-core-" "org-babel-" "ob-sudoku-") (* nonl)
            (or "doesn't start with package's prefix" "separator"))))
  "What package-lint is wrong about.")

(defun sudoku-solve-lint-compile (file)
  "Return the warnings from compiling FILE in an Emacs of its own."
  (let ((setup `(setq byte-compile-error-on-warn t
                      load-prefer-newer t
                      byte-compile-dest-file-function
                      (lambda (_) ,(expand-file-name "target/lint.elc")))))
    (with-temp-buffer
      (unless (zerop (call-process
                      (expand-file-name invocation-name invocation-directory)
                      nil t nil "-Q" "--batch" "-L" "lisp" "-L" "test/lisp"
                      "--eval" (prin1-to-string setup)
                      "-f" "batch-byte-compile" file))
        (list (buffer-string))))))

(defun sudoku-solve-lint-style (file)
  "Return the long lines of FILE, and what checkdoc and package-lint find."
  (with-current-buffer (find-file-noselect file)
    (let* ((findings nil)
           (note (lambda (line text)
                   (push (format "%s:%d: %s" file line text) findings)))
           (checkdoc-create-error-function
            (lambda (text start &rest _)
              (ignore (funcall note (line-number-at-pos start) text))))
           (package-lint-main-file (locate-library "sudoku-solve.el" t)))
      (while (re-search-forward "^.\\{81\\}" nil t)
        (funcall note (line-number-at-pos) "Wider than 80 columns"))
      (checkdoc-current-buffer t)
      (pcase-dolist (`(,line ,_ ,_ ,text) (package-lint-buffer))
        (unless (string-match-p sudoku-solve-lint-excused text)
          (funcall note line text)))
      (nreverse findings))))

(add-to-list 'package-directory-list "/usr/share/emacs/site-lisp/elpa-src")
(package-initialize)
(unless (require 'package-lint nil t)
  (message "Install package-lint; Debian's is elpa-package-lint")
  (kill-emacs 1))
(make-directory "target" t)

(let ((findings (mapcan (lambda (file)
                          (nconc (sudoku-solve-lint-compile file)
                                 (sudoku-solve-lint-style file)))
                        command-line-args-left)))
  (dolist (finding findings) (message "%s" finding))
  (kill-emacs (if findings 1 0)))

(provide 'lint)
;;; lint.el ends here
