# Several statements in one booklet, as a page and as a PDF.
# shellcheck disable=SC2016 # the stand-ins expand their own variables

load helpers
load packages

# contest: the folder set, with a problem in Markdown and one in LaTeX that states no time limit.
contest() {
    modern set/first
    legacy set/second
    put set/second/problem_statement/problem.en.tex '\problemname{Sum}' 'Add \emph{again}.'
}

# stand_in NAME LINE...: a program that is found before the real one.
stand_in() {
    put "bin/$1" '#!/bin/sh' "${@:2}"
    chmod +x "bin/$1"
    PATH=$WORK/bin:$PATH
}

@test "a booklet has a cover, letters and numbers for its limits, and keeps text as text" {
    contest
    judge 0 show set --format html --title '<Cup>'
    contains "$OUT" '<section class="cover"><h1>&lt;Cup&gt;</h1>'
    contains "$OUT" '<p class="letter">Problem B</p><h1>Sum</h1>'
    contains "$OUT" '<a href="#B">Sum</a></td><td class="right">1 s</td>'
    lacks "$OUT" '<dt>Cases'
    judge 0 show set/second set/first
    [[ $OUT == Sum*again*first*'Add up'* ]]
    refused '--title goes with' show set --title Cup
    refused '--via goes with' show set --via latex
}

@test "a browser prints the cover and each problem on a page of its own" {
    needs chromium
    contest
    judge 0 show set --format pdf --via browser -o set.pdf
    [ "$(grep -ac '/Type /Page$' set.pdf)" = 3 ]
}

@test "LaTeX sets both kinds of statement, and lets none read a file outside" {
    needs pdflatex
    needs pdftotext
    contest
    judge 0 show set --format pdf --via latex --title '100% & more' -o set.pdf
    [[ $(pdftotext set.pdf -) == *'100% & more'*$'\f'*'Add up'*$'\f'*'Add again'* ]]
    put secret.tex 'hidden'
    put set/second/problem_statement/problem.en.tex "\\input{$WORK/secret.tex}"
    refused 'secret.tex' show set --format pdf --via latex -o other.pdf
    [ ! -e other.pdf ]
}

@test "LaTeX is tried first for its own statements, and the browser if that fails" {
    contest
    stand_in chromium 'echo from the browser >booklet.pdf'
    stand_in pdflatex 'printf "\n! Undefined control sequence.\nl.7 odd\n"; exit 1'
    judge 0 show set/first --format pdf
    [ "$OUT$ERR" = 'from the browser' ]
    judge 0 show set --format pdf
    contains "$ERR" 'chromium made the PDF, after this: pdflatex: Undefined control sequence. At: odd'
    stand_in pdflatex 'cp booklet.tex booklet.pdf'
    judge 0 show set --format pdf
    contains "$OUT" '\samplepair{Sample input 1}{B/sample-1.txt}'
    OUT=$(PATH=/nowhere "$JUDGE" show set/first --format pdf 2>&1) && fail 'it made a PDF'
    contains "$OUT" 'a PDF needs Chromium, Chrome or pdflatex'
}
