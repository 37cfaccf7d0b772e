;;; sudoku-solve-picture.el --- Show a picture  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The module draws to fit a window, in the colours of these faces: as SVG where
;; an image can be shown, and else as text.

;;; Code:

(require 'sudoku-solve-text)

;;;; Faces

(defgroup sudoku-solve-faces nil
  "Faces of the board and of the other pictures."
  :group 'sudoku-solve)

(defface sudoku-solve-paper '((t :inherit default))
  "Face whose background a picture has.")

(defface sudoku-solve-clue '((t :inherit (bold default)))
  "Face for the clues, on the board and in a grid that has `:givens'.")

(defface sudoku-solve-placed '((t :inherit success :inverse-video t))
  "Face for the digit that a deduction places.")

(defface sudoku-solve-eliminated '((t :inherit warning :inverse-video t))
  "Face for the candidates that a deduction rules out.")

(defface sudoku-solve-note '((t :inherit shadow))
  "Face for notes, candidates and labels.")

(defface sudoku-solve-cursor
  '((((background light)) :foreground "#1d5fc2") (t :foreground "#7fb4ff"))
  "Face for the frame of the cursor's cell.")

(defface sudoku-solve-link '((t :inherit sudoku-solve-cursor :weight bold))
  "Face for the candidates and the links of a pattern.")

(defface sudoku-solve-peer
  '((((min-colors 256) (background light)) :background "#eceff4")
    (((min-colors 256) (background dark)) :background "#2c3038"))
  "Face behind the cells that the cursor's cell sees.")

(defface sudoku-solve-equal
  '((((min-colors 256) (background light)) :background "#c5d9f7")
    (((min-colors 256) (background dark)) :background "#2f4a73")
    (t :underline t))
  "Face behind the cells that have the cursor's digit.")

(defface sudoku-solve-selected
  '((((min-colors 256) (background light)) :background "#ffe08a")
    (((min-colors 256) (background dark)) :background "#6e5a14")
    (t :inverse-video t))
  "Face behind the selected cells.")

;;;; Drawing

(defun sudoku-solve--colour (face)
  "Return the colour that FACE gives a picture, as a number, or nil."
  (let* ((is-ground (memq face '( sudoku-solve-paper sudoku-solve-peer
                                  sudoku-solve-equal sudoku-solve-selected
                                  sudoku-solve-marked)))
         (name (if is-ground
                   (face-background face nil t)
                 (face-foreground face nil t)))
         (is-dark (eq (frame-parameter nil 'background-mode) 'dark)))
    (pcase (and name (color-values name))
      (`(,red ,green ,blue)
       (logior (ash (ash red -8) 16) (ash (ash green -8) 8) (ash blue -8)))
      ;; A terminal does not tell its own colours.
      ((guard (eq face 'sudoku-solve-paper)) (if is-dark 0 #xffffff))
      ((guard (eq face 'sudoku-solve-clue)) (if is-dark #xffffff 0)))))

(defun sudoku-solve--draw (primitive object)
  "Return the picture that PRIMITIVE draws of OBJECT for this buffer's window."
  (with-selected-window (or (get-buffer-window nil t) (selected-window))
    (let ((height (default-line-height)))
      (sudoku-solve--call
       nil primitive object
       (list (window-max-chars-per-line) (/ (window-body-height nil t) height)
             (and (display-images-p) (image-type-available-p 'svg)
                  (cons (default-font-width) height))
             (mapcar #'sudoku-solve--colour
                     (sudoku-solve--call nil 'sudoku-core--faces)))))))

(defun sudoku-solve--image (picture)
  "Return the image of PICTURE, or nil if it is text."
  (when-let* ((svg (plist-get picture :svg)))
    (create-image svg 'svg t :scale 1)))

(defun sudoku-solve--insert-runs (picture)
  "Insert the text of PICTURE."
  (dolist (run (plist-get picture :runs))
    (insert (propertize (car run) 'face (cdr run)))))

(defvar-local sudoku-solve--drawn nil
  "(PRIMITIVE OBJECT) for the picture in this buffer.")

(defvar-local sudoku-solve--picture nil
  "The module's plist for what this buffer shows.")

(defun sudoku-solve--redraw (&optional window)
  "Draw the picture of this buffer, or of that in WINDOW, again."
  (with-current-buffer (if window (window-buffer window) (current-buffer))
    (when-let* ((sudoku-solve--drawn)
                (picture (apply #'sudoku-solve--draw sudoku-solve--drawn)))
      (let ((image (sudoku-solve--image picture))
            (cursor (plist-get picture :cursor))
            (inhibit-read-only t))
        ;; Each position is a new image, and Emacs would cache them all.
        (when-let* ((old (get-text-property (point-min) 'display))
                    ((not (equal old image))))
          (ignore-errors (image-flush old t)))
        (erase-buffer)
        (when image (insert (propertize " " 'display image) "\n"))
        (sudoku-solve--insert-runs picture)
        (setq header-line-format
              (string-replace "%" "%%" (or (plist-get picture :heading) ""))
              sudoku-solve--picture picture
              cursor-type (and cursor t))
        (goto-char (point-min))
        (when cursor (forward-line (cdr cursor)) (forward-char (car cursor)))
        (dolist (window (get-buffer-window-list nil nil t))
          (set-window-point window (point)))))))

;;;; The picture of a step

(defun sudoku-solve-technique-help ()
  "Say how the technique of the step on show works."
  (interactive)
  (message "%s" (or (plist-get sudoku-solve--picture :help)
                    (user-error "No step is on show"))))

(defvar sudoku-solve-picture-mode-map
  (let ((map (make-sparse-keymap)))
    (define-key map "t" #'sudoku-solve-technique-help)
    map)
  "Keymap of `sudoku-solve-picture-mode'.")

(define-derived-mode sudoku-solve-picture-mode special-mode "Sudoku picture"
  "Major mode for the picture of a puzzle or of a step."
  :interactive nil
  (buffer-disable-undo)
  (setq-local word-wrap t
              truncate-partial-width-windows nil
              header-line-format ""
              revert-buffer-function (lambda (&rest _) (sudoku-solve--redraw)))
  (add-hook 'window-size-change-functions #'sudoku-solve--redraw nil t))

(defconst sudoku-solve--picture-buffer "*Sudoku board*")

(defun sudoku-solve--show-exhibit (exhibit &optional action)
  "Show the module's EXHIBIT in another window, by the display ACTION."
  (with-current-buffer (get-buffer-create sudoku-solve--picture-buffer)
    (sudoku-solve-picture-mode)
    (setq sudoku-solve--drawn (list 'sudoku-core--picture exhibit))
    (display-buffer (current-buffer) action)
    (sudoku-solve--redraw)))

(provide 'sudoku-solve-picture)
;;; sudoku-solve-picture.el ends here
