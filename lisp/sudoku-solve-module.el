;;; sudoku-solve-module.el --- Load the module  -*- lexical-binding: t; -*-

;; Copyright (C) 2026 The sudoku-solve authors
;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The module `sudoku-core' is built from the package's own Rust source when it
;; is first needed.  Loading this file builds and loads nothing.

;;; Code:

(require 'seq)
(require 'subr-x)

(declare-function sudoku-core--version "ext:sudoku-core")

;;;; Options

(defgroup sudoku-solve nil
  "Solve, explain and make sudoku."
  :group 'games
  :prefix "sudoku-solve-")

(defcustom sudoku-solve-build-automatically 'ask
  "Whether to build the module with cargo when it is first needed.
With `ask', an interactive Emacs asks and a batch Emacs builds."
  :type '(choice (const :tag "Ask first" ask)
                 (const :tag "Always" t)
                 (const :tag "Never" nil)))

(defcustom sudoku-solve-module-directory nil
  "Where the module is built and kept; nil means beside the Lisp files."
  :type '(choice (const :tag "Beside the Lisp files" nil) directory))

(defcustom sudoku-solve-cargo-program "cargo"
  "The program that builds the module."
  :type 'string
  :risky t)

;;;; Errors

(define-error 'sudoku-solve-error "Sudoku error")
(define-error 'sudoku-solve-unreadable "Unreadable sudoku" 'sudoku-solve-error)
(define-error 'sudoku-solve-unknown-rules "Unknown sudoku rules"
              'sudoku-solve-unreadable)
(define-error 'sudoku-solve-too-large "Sudoku too large" 'sudoku-solve-error)
(define-error 'sudoku-solve-impossible "Impossible sudoku" 'sudoku-solve-error)
(define-error 'sudoku-solve-module-error "Sudoku module error"
              'sudoku-solve-error)

(defun sudoku-solve--module-error (format &rest arguments)
  "Signal `sudoku-solve-module-error', with a sentence of FORMAT and ARGUMENTS."
  (signal 'sudoku-solve-module-error
          (list (apply #'format-message format arguments))))

(defmacro sudoku-solve--for-user (&rest body)
  "Run BODY, and turn this package's errors into a `user-error'."
  (declare (indent 0) (debug t))
  `(condition-case failure (progn ,@body)
     (sudoku-solve-error (user-error "%s" (cadr failure)))))

;;;; Finding

(defconst sudoku-solve--version "0.1.0"
  "The version of this package, which the module must share.")

(defconst sudoku-solve--lisp-directory
  (file-name-directory
   (file-truename
    (file-name-with-extension (or load-file-name buffer-file-name) "el")))
  "Where the Lisp files really are; package managers link to them.")

(defun sudoku-solve--manifest ()
  "Return the name of the package's Cargo.toml, or nil if it has none."
  (seq-find #'file-exists-p
            (mapcar (lambda (name)
                      (expand-file-name name sudoku-solve--lisp-directory))
                    '("Cargo.toml" "../Cargo.toml"))))

(defun sudoku-solve--module-file ()
  "Return the name that the built module has."
  (unless module-file-suffix
    (sudoku-solve--module-error "This Emacs cannot load modules; \
install one that was configured --with-modules"))
  (expand-file-name
   (concat "sudoku-core" module-file-suffix)
   (or sudoku-solve-module-directory sudoku-solve--lisp-directory)))

(defun sudoku-solve--cargos ()
  "Return the cargo on the variable `exec-path', and the one of rustup."
  (delq nil (list (executable-find sudoku-solve-cargo-program)
                  (let ((exec-path (list (expand-file-name "~/.cargo/bin"))))
                    (executable-find sudoku-solve-cargo-program)))))

(defvar sudoku-solve--trial nil
  "(FILE . WORKS) for the last module that was tried.
FILE is its name, time and size.")

(defun sudoku-solve--works-p (module)
  "Return non-nil if another Emacs can load and use the file MODULE.
One that is cut short kills the Emacs that loads it."
  (let* ((attributes (file-attributes (file-truename module)))
         (file (list module (file-attribute-modification-time attributes)
                     (file-attribute-size attributes)))
         (emacs (expand-file-name invocation-name invocation-directory))
         (default-directory sudoku-solve--lisp-directory))
    (unless (equal file (car sudoku-solve--trial))
      (setq sudoku-solve--trial
            (cons file
                  ;; An upgrade can remove the Emacs that is running.
                  (or (not (file-executable-p emacs))
                      (eql 0 (call-process
                              emacs nil nil nil "-Q" "--batch" "--eval"
                              (prin1-to-string
                               `(progn (module-load ,module)
                                       (sudoku-core-solve
                                        ,(make-string 81 ?.))))))))))
    (cdr sudoku-solve--trial)))

(defun sudoku-solve--build-reason ()
  "Return why the module must be built before it is loaded, or nil."
  (unless (featurep 'sudoku-core)
    (let ((module (sudoku-solve--module-file))
          (manifest (sudoku-solve--manifest)))
      (cond ((not (file-exists-p module)) "is not built")
            ((and manifest sudoku-solve-build-automatically
                  (sudoku-solve--cargos) (file-writable-p module)
                  (seq-some
                   (lambda (source) (file-newer-than-file-p source module))
                   (directory-files-recursively
                    (expand-file-name "../src" manifest) "\\`[^.].*\\.rs\\'")))
             "is out of date")
            ((not (sudoku-solve--works-p module))
             "will not load (its file is damaged)")))))

;;;; Loading

(autoload 'sudoku-solve--build "sudoku-solve-build")
(autoload 'sudoku-solve-build-module "sudoku-solve-build" nil t)

(defvar sudoku-solve--loaded nil
  "The version of the module, once it is loaded and known to fit.")

(defun sudoku-solve--load ()
  "Make sure that the module is loaded, waiting for a build if one is needed."
  (unless (equal sudoku-solve--loaded sudoku-solve--version)
    (when-let* ((reason (sudoku-solve--build-reason)))
      (sudoku-solve--build reason))
    (unless (featurep 'sudoku-core)
      (module-load (sudoku-solve--module-file)))
    (unless (equal (sudoku-core--version) sudoku-solve--version)
      (sudoku-solve--module-error
       "The module is version %s but the package %s; run `%s', then restart"
       (sudoku-core--version) sudoku-solve--version 'sudoku-solve-build-module))
    (setq sudoku-solve--loaded sudoku-solve--version)))

;;;; Calling

(defvar sudoku-core--progress-functions nil
  "Functions that a long call into the module runs with the amount done.")

(defun sudoku-solve--call (label primitive &rest arguments)
  "Apply the module's PRIMITIVE to ARGUMENTS.
If that takes long, report its progress under LABEL."
  (sudoku-solve--load)
  (let* ((start (float-time))
         (reporter nil)
         (report (lambda (done)
                   (when (and label (not noninteractive)
                              (> (float-time) (+ start 0.3)))
                     (progress-reporter-update
                      (or reporter
                          (setq reporter (make-progress-reporter label)))
                      nil (and (> done 0) (number-to-string done))))))
         (sudoku-core--progress-functions
          (cons report sudoku-core--progress-functions))
         ;; A long list is no garbage, and a collection cannot be quit.
         (gc-cons-threshold most-positive-fixnum))
    (prog1 (apply primitive arguments)
      (when reporter (progress-reporter-done reporter)))))

(provide 'sudoku-solve-module)
;;; sudoku-solve-module.el ends here
