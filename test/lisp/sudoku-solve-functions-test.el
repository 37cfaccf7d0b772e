;;; sudoku-solve-functions-test.el --- Functions  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; Results and typed errors of everything that touches no buffer.

;;; Code:

(require 'sudoku-solve-testing)

(declare-function sudoku-core-solve "ext:sudoku-core")

(ert-deftest sudoku-solve-module-solves-a-string-by-itself ()
  (require 'sudoku-core)
  (should (equal (sudoku-core-solve sudoku-solve-test-grid)
                 sudoku-solve-test-solution))
  (should-not (sudoku-core-solve sudoku-solve-test-clash))
  (should-error (sudoku-core-solve "words") :type 'sudoku-solve-unreadable)
  (should-error (sudoku-core-solve 5) :type 'wrong-type-argument))

(ert-deftest sudoku-solve-answers-a-string-with-a-line-and-rows-with-rows ()
  (should (equal (sudoku-solve sudoku-solve-test-grid)
                 sudoku-solve-test-solution))
  (dolist (blank '(0 "" nil "." "-" " "))
    (let ((rows (sudoku-solve-test-rows sudoku-solve-test-line blank))
          (solution (sudoku-solve-test-rows sudoku-solve-test-solution nil)))
      (should (equal (sudoku-solve rows) solution))
      (should (equal (sudoku-solve (vconcat (mapcar #'vconcat rows))) solution))
      (should (equal (sudoku-solve `(hline ,(car rows) hline ,@(cdr rows)))
                     solution))))
  (should-not (sudoku-solve (sudoku-solve-test-rows sudoku-solve-test-typo 0))))

(ert-deftest sudoku-solve-answers-large-rows-with-integers ()
  (let ((rows (sudoku-solve (make-list 16 (make-list 16 0)))))
    (should (equal (sort (copy-sequence (nth 7 rows)) #'<)
                   (number-sequence 1 16)))
    (should (equal (sudoku-solve (cons (make-list 16 nil) (cdr rows))) rows))))

(ert-deftest sudoku-solve-restores-groups-that-babel-made-numbers ()
  (require 'ob)
  (dolist (line (list sudoku-solve-test-line
                      (string-replace "." "0" sudoku-solve-test-line)))
    (should (equal (sudoku-solve (seq-partition (mapcar 'org-babel-read
                                                        (seq-partition line 3))
                                                3))
                   (sudoku-solve-test-rows sudoku-solve-test-solution nil))))
  (should (string-match-p
           "as the number 5"
           (sudoku-solve-test-refusal (sudoku-solve (make-list 9 '(5 "" 12)))
                                      'sudoku-solve-unreadable))))

(ert-deftest sudoku-solve-names-a-lost-first-row ()
  (should (string-match-p
           ":colnames no"
           (sudoku-solve-test-refusal
            (sudoku-solve (cdr (sudoku-solve-test-rows sudoku-solve-test-line
                                                       "")))
            'sudoku-solve-unreadable))))

(ert-deftest sudoku-solve-check-tells-the-three-statuses-apart ()
  (should (equal (sudoku-solve-check sudoku-solve-test-line)
                 `( :status unique :solution ,sudoku-solve-test-solution
                    :other nil :conflicts nil)))
  (should (equal (sudoku-solve-check sudoku-solve-test-clash)
                 '( :status none :solution nil
                    :other nil :conflicts ((1 . 1) (1 . 3)))))
  (cl-destructuring-bind (&key status solution other conflicts)
      (sudoku-solve-check sudoku-solve-test-empty)
    (should (equal (list status conflicts) '(multiple nil)))
    (should (equal (list solution other)
                   (sudoku-solve-all sudoku-solve-test-empty :limit 2)))
    (should-not (equal solution other))))

(ert-deftest sudoku-solve-check-gives-a-minimal-conflict ()
  (let* ((indices (mapcar (lambda (cell) (+ (* 9 (car cell)) (cdr cell) -10))
                          (plist-get (sudoku-solve-check sudoku-solve-test-typo)
                                     :conflicts)))
         (core (apply #'sudoku-solve-test-with sudoku-solve-test-empty
                      (mapcan (lambda (index)
                                (list index
                                      (aref sudoku-solve-test-typo index)))
                              indices))))
    (should (memq 0 indices))
    (should-not (sudoku-solve core))
    (dolist (index indices)
      (should (sudoku-solve (sudoku-solve-test-with core index ?.))))))

(ert-deftest sudoku-solve-check-finds-the-clues-that-can-go ()
  (let ((line (sudoku-solve-test-with sudoku-solve-test-line 0 ?1 1 ?4)))
    (should
     (equal (plist-get (sudoku-solve-check line :redundant t) :redundant)
            (cl-loop for index below 81
                     unless (or (eq (aref line index) ?.)
                                (> (sudoku-solve-count
                                    (sudoku-solve-test-with line index ?.)
                                    :limit 2)
                                   1))
                     collect (cons (1+ (/ index 9)) (1+ (% index 9))))))))

(ert-deftest sudoku-solve-counts-known-boards ()
  (should (= (sudoku-solve-count (make-string 16 ?.)) 288))
  (should (= (sudoku-solve-count (make-string 16 ?.) :rules '(latin)) 576))
  (should (= (sudoku-solve-count (make-string 36 ?.) :rules '(diagonal)) 8640))
  (should (= (sudoku-solve-count sudoku-solve-test-empty :limit 1000) 1000))
  (should (= (sudoku-solve-count sudoku-solve-test-empty :limit 0) 0))
  (should (= (sudoku-solve-count sudoku-solve-test-line :limit (expt 10 30))
             1)))

(ert-deftest sudoku-solve-all-lists-each-solution-once-and-refuses-a-flood ()
  (should (= (length (delete-dups (sudoku-solve-all (make-string 16 ?.)))) 288))
  (should-error (sudoku-solve-all sudoku-solve-test-empty)
                :type 'sudoku-solve-too-large))

(ert-deftest sudoku-solve-takes-cells-as-symbols-or-pairs ()
  (should (seq-set-equal-p
           (sudoku-solve-all (make-string 16 ?.)
                             :rules '((cage 3 r1c1 (1 . 2))))
           (seq-filter (lambda (line) (string-match-p "\\`\\(12\\|21\\)" line))
                       (sudoku-solve-all (make-string 16 ?.)
                                         :rules '((region r1c1 r1c2)))))))

(ert-deftest sudoku-solve-candidates-are-plain-or-exact ()
  (should
   (equal (seq-take (car (sudoku-solve-candidates sudoku-solve-test-line)) 3)
          '((1 2 6 9) (2 4 9) (5))))
  (should (equal (car (sudoku-solve-candidates sudoku-solve-test-line :exact t))
                 '((1) (4) (5) (3) (2) (7) (6) (9) (8)))))

(ert-deftest sudoku-solve-reads-every-sample-form ()
  (dolist (row (cdr (split-string (sudoku-solve-test-file
                                   "test/fixtures/formats/expected.tsv")
                                  "\n" t)))
    (pcase-let ((`(,name ,expected) (split-string row "\t")))
      (should
       (equal (cons name (condition-case nil
                             (or (sudoku-solve-read
                                  (sudoku-solve-test-file
                                   (concat "test/fixtures/formats/" name)))
                                 '("none"))
                           (sudoku-solve-unreadable '("unreadable"))))
              (cons name (split-string expected "[ ,]")))))))

(ert-deftest sudoku-solve-reads-back-every-text-style ()
  (dolist (style '(boxes cells line grid unicode csv sdk latex pencil))
    (should (equal (sudoku-solve-read
                    (sudoku-solve-format sudoku-solve-test-line style))
                   (list sudoku-solve-test-line)))))

(ert-deftest sudoku-solve-gives-the-place-of-a-near-miss ()
  (should (equal (cddr (should-error
                        (sudoku-solve (string-replace "8 . . |" "8 k . |"
                                                      sudoku-solve-test-grid))
                        :type 'sudoku-solve-unreadable))
                 '(2 3))))

(ert-deftest sudoku-solve-batch-answers-each-puzzle-in-order ()
  (let ((text (string-join (list sudoku-solve-test-line
                                 (substring sudoku-solve-test-line 1)
                                 sudoku-solve-test-typo sudoku-solve-test-empty
                                 "" sudoku-solve-test-grid)
                           "\n")))
    (dolist (threads '(nil 1 3))
      (pcase-let ((`(,first ,short . ,rest)
                   (split-string (sudoku-solve-batch text :threads threads)
                                 "\n")))
        (should (string-prefix-p "unreadable line 2: " short))
        (should (equal (cons first rest)
                       (list (concat "unique " sudoku-solve-test-solution)
                             (concat "none " sudoku-solve-test-typo)
                             (concat "multiple "
                                     (sudoku-solve sudoku-solve-test-empty))
                             (concat "unique " sudoku-solve-test-solution)
                             "")))))))

(ert-deftest sudoku-solve-batch-follows-the-rules-given ()
  (should (equal (sudoku-solve-batch sudoku-solve-test-line :rules '(diagonal))
                 (format "none %s\n" sudoku-solve-test-line))))

(ert-deftest sudoku-solve-steps-finish-the-puzzle-and-give-its-rating ()
  (let ((line (copy-sequence sudoku-solve-test-fair))
        (steps (sudoku-solve-steps sudoku-solve-test-fair)))
    (dolist (step steps)
      (pcase-dolist (`(,row ,column ,digit) (plist-get step :place))
        (aset line (+ (* 9 row) column -10) (+ ?0 digit))))
    (should (equal line sudoku-solve-test-solution))
    (should (equal (plist-get (sudoku-solve-rate sudoku-solve-test-fair)
                              :rating)
                   (apply #'max (mapcar (lambda (step) (plist-get step :rating))
                                        steps))))
    (should (equal (sudoku-solve-steps sudoku-solve-test-fair :limit 2)
                   (seq-take steps 2)))))

(ert-deftest sudoku-solve-rates-only-what-it-can ()
  (should (equal (sudoku-solve-rate
                  (sudoku-solve-test-with sudoku-solve-test-solution 0 ?.))
                 '(:rating 1.0 :technique last-cell)))
  (should (plist-get (sudoku-solve-rate sudoku-solve-test-four) :at-least))
  (should-error (sudoku-solve-steps sudoku-solve-test-typo)
                :type 'sudoku-solve-impossible))

(ert-deftest sudoku-solve-search-counts-the-tree-that-it-returns ()
  (cl-destructuring-bind (&key nodes failures solutions complete tree)
      (sudoku-solve-search sudoku-solve-test-line
                           :strategy 'cell :limit nil :tree t)
    (let ((atoms (flatten-tree tree)))
      (should (equal (list (seq-count #'symbolp atoms)
                           (cl-count 'failure atoms) 1 t)
                     (list nodes failures solutions complete)))))
  (should (equal (sudoku-solve-search sudoku-solve-test-empty :max-nodes 3)
                 '(:nodes 3 :failures 0 :solutions 0 :complete nil))))

(ert-deftest sudoku-solve-generate-repeats-only-with-a-seed ()
  (should (equal (sudoku-solve-generate :seed 7)
                 (sudoku-solve-generate :seed 7)))
  (should-not (equal (sudoku-solve-generate) (sudoku-solve-generate))))

(ert-deftest sudoku-solve-generate-keeps-to-the-order ()
  (let ((line (sudoku-solve-generate :seed 1 :rating '(2.3 . 2.3)
                                     :symmetry 'half-turn)))
    (should (equal (plist-get (sudoku-solve-rate line) :rating) 2.3))
    (should (seq-every-p #'identity (seq-mapn (lambda (a b)
                                                (eq (eq a ?.) (eq b ?.)))
                                              line (reverse line)))))
  (should (= 1 (sudoku-solve-count (sudoku-solve-generate :seed 1 :size 6
                                                          :rules '(diagonal))
                                   :rules '(diagonal))))
  (should-error (sudoku-solve-generate :size 4 :rating 'diabolical)
                :type 'sudoku-solve-impossible))

(ert-deftest sudoku-solve-harden-shows-part-of-the-solution ()
  (should (equal (sudoku-solve-all (sudoku-solve-harden sudoku-solve-test-line
                                                        :steps 20 :unique t))
                 (list sudoku-solve-test-solution))))

(provide 'sudoku-solve-functions-test)
;;; sudoku-solve-functions-test.el ends here
