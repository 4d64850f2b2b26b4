"""Front matter that other generators define, and that changes nothing here."""

# The document options of Quarto's schema, and those of its websites and of nbdev.
_QUARTO = """
abbreviations about abstract-title adjusting affiliation affiliations anchor-sections appendix-cite-as
appendix-style article ascii aspectratio author-meta auto-animate auto-animate-duration auto-animate-easing
auto-animate-styles auto-animate-unmatched auto-play-media auto-slide auto-slide-method auto-slide-stoppable
auto-stretch axe background-transition backgroundcolor beamerarticle beameroption belongs-to-collection
biblatexoptions biblio-config biblio-style biblio-title bibliographystyle block-headings body-classes brand
brand-mode bread-crumbs cache canonical-url cap-location category center center-title-slide chalkboard
citation citation-abbreviations citation-location citations-hover cite-method citecolor citeproc cjkmainfont
cjkoptions classoption code-annotations code-block-bg code-block-border-left code-block-height code-copy
code-line-numbers code-link code-links code-overflow code-tools codefont colorlinks colortheme
colorthemeoptions columns comments contrastcolor contributor controls controls-back-arrows controls-layout
controls-tutorial copyright coverage creator crossref crossrefs-hover csl css css-property-processing daemon
daemon-restart data-dir date-format date-meta debug default-image-extension default-timing defaults
description-meta df-print dir disable-layout display document-css documentclass doi dpi draft-mode dump-args
editor editor_options email-obfuscation email-version embed-resources embedded engine eol epub-chapter-level
epub-cover-image epub-fonts epub-metadata epub-subdirectory epub-title-page expandable extract-media
fail-if-warnings fig-align fig-alt fig-asp fig-cap fig-cap-location fig-dpi fig-env fig-format fig-height
fig-pos fig-responsive fig-width file-scope filecolor filters font-paths fontcolor fontenc fontfamily
fontfamilyoptions fontsize fonttheme fontthemeoptions footer footertext footnotes-hover format-links
fragment-in-url fragments from funding geometry google-scholar grid group-position hash hash-one-based-index
hash-type header header-includes headertext height help hide-cursor-time hide-inactive-cursor
highlight-style history html-math-method html-pre-tag-processing html-q-tags html-table-processing
hyperrefoptions hyphenate ibooks identifier identifier-prefix ignore-args image-alt image-height
image-lazy-loading image-width include-after include-after-body include-before include-before-body
include-in-header include-resources includesource incremental indent indented-code-classes indenting
innertheme innerthemeoptions input-file input-files institute interlinespace ipynb ipynb-filters
ipynb-output ipynb-shell-interactivity journal julia jump-to-slide jupyter keep-hidden keep-ipynb keep-md
keep-source keep-tex keep-typ keyboard keywords knitr language latex-auto-install latex-auto-mk latex-clean
latex-input-paths latex-makeindex latex-makeindex-opts latex-max-runs latex-min-runs latex-output-dir
latex-tinytex latex-tlmgr-opts license lightbox lineheight linestretch link-bibliography link-citations
link-external-filter link-external-icon link-external-newwindow linkcolor links-as-notes linkstyle
list-tables listing listings lof log-file logo loop lot mainfont mainfontoptions margin margin-bottom
margin-footer margin-geometry margin-header margin-left margin-right margin-top markdown-headings mathfont
mathfontoptions max-scale max-width menu merge-includes mermaid message metadata metadata-file
metadata-files microtypeoptions min-scale minimal mobile-view-distance monobackgroundcolor monofont
monofontoptions mouse-wheel multiplex natbiboptions nav-buttons navigation navigation-mode nocite
notebook-links notebook-preview-options notebook-subarticles notebook-view notebook-view-style notes
notes-after-punctuation number-depth number-offset ojs-engine open-graph orientation other-links outertheme
outerthemeoptions output-divs output-ext output-file output-location overview page-footer page-layout
page-navigation page-numbering page-progression-direction page-width pagenumbering pagestyle pagetitle
papersize parallax-background-horizontal parallax-background-image parallax-background-size
parallax-background-vertical params pause pdf-engine pdf-engine-opt pdf-engine-opts pdf-max-pages-per-slide
pdf-page-height-offset pdf-separate-fragments pdf-standard pdfa pdfaiccprofile pdfaintent plotly-connected
pointsize prefer-html preload-iframes preserve-tabs preview-links preview-mode progress quarto-required
reading-time reference-doc reference-location relation repo-actions request-headers resource-path resources
respect-user-color-scheme respond-to-hash-changes revealjs-url rights rtl s5-url sansfont sansfontoptions
scroll-view scrollable scrolling search secnumdepth section section-divs section-numbering section-titles
self-contained self-contained-math server shift-heading-level-by shortcodes shorthands show-notes
show-slide-number shuffle sidebar skip_exec skip_showdoc slide-level slide-number slide-tone slideous-url
slidy-url smaller smooth-scroll split-level strip-comments subject syntax-definition syntax-definitions
syntax-highlighting tab-stop tabsets tbl-cap-location tbl-colwidths template template-partials thanks theme
themeoptions theorem-appearance tidy title-block-banner title-block-banner-color title-block-categories
title-block-style title-meta title-prefix title-slide-attributes title-slide-style titlegraphic to toc-depth
toc-expand toc-indent toc-location toc-style toc-title toccolor top-level-division touch trace track-changes
transition transition-speed twitter-card type urlcolor use-rsvg-convert variables variant verbosity
view-distance website whitespace width wrap zotero format-resources project publisher references
"""
# Jekyll's own, and those of its usual plugins and themes: Minimal Mistakes, Chirpy, al-folio and fastpages.
_JEKYLL = """
author_profile badges branch canonical_url classes disqus_comments excerpt excerpt_separator featured
giscus_comments header hide_binder_badge hide_colab_badge hide_github_badge img_path katex locale math
mathjax media_subpath nb_path permalink pin read_time redirect_to related related_posts render_with_liquid
search_exclude seo share show_date sitemap sticky_rank thumbnail toc_icon toc_label toc_sticky use_math
"""
# Hugo's own, and those of PaperMod; then Jupyter Book's and Jupytext's.
_HUGO = """
audio cascade cover disableshare hidemeta images iscjklanguage jupytext kernelspec linktitle markup menus
outputs pubdate publishdate series showbreadcrumbs showreadingtime showtoc summary tocopen translationkey
url videos weight
"""

FOREIGN_KEYS = frozenset((_QUARTO + _JEKYLL + _HUGO).split())
