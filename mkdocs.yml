site_name: Which Class?
site_description: A hands-on course on k-nearest neighbours and Naive Bayes, with Python that runs in your browser.
site_url: !ENV [SITE_URL, "http://127.0.0.1:8000/"]
copyright: MIT licence. Your code and data stay in your browser.
strict: !ENV [WHICHCLASS_STRICT, true]
exclude_docs: |
  /glossary.yml
  /assets/screenshot.webp
watch: [overrides, data, pycode/whichclass, pycode/whichclass_kernel]

theme:
  name: material
  custom_dir: overrides/theme
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features:
    - content.code.copy
    - content.tabs.link
    - navigation.instant
    - navigation.footer
    - search.highlight
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/white-balance-sunny, name: Switch to light mode }

plugins:
  - search
  - mkdocstrings:
      enable_inventory: false
      handlers:
        python:
          options:
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            merge_init_into_class: true
            members_order: source
            docstring_section_style: list
            filters: ["!^_"]
  # It also has mkdocs-jupyter render docs/notebooks/, so that plugin is not listed.
  - whichclass

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  # The character itself, because Material would read out a title's entity letter by letter.
  - smarty: { substitutions: { right-single-quote: "’" } }
  - tables
  - toc: { permalink: true, toc_depth: 2 }
  - pymdownx.arithmatex: { generic: true }
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.keys
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }

validation:
  links:
    anchors: warn
    absolute_links: warn
    unrecognized_links: warn

nav:
  - Home: index.md
  - Start:
      - start/where-this-fits.md
      - start/python.md
  - Refreshers:
      - refreshers/linear.md
      - refreshers/curves.md
      - refreshers/logistic.md
  - k-nearest neighbours:
      - knn/why.md
      - knn/one-prediction.md
      - knn/scaling.md
      - knn/choosing-k.md
      - knn/limits.md
  - Judging a classifier:
      - judging/confusion-matrix.md
      - judging/cutoffs.md
      - judging/gains.md
      - judging/roc.md
      - labs/knn.md
  - Probability:
      - probability/events.md
      - probability/conditional.md
      - probability/bayes.md
  - Naive Bayes:
      - naive-bayes/evidence.md
      - naive-bayes/by-hand.md
      - naive-bayes/smoothing.md
      - naive-bayes/numeric.md
      - naive-bayes/misleads.md
      - labs/naive-bayes.md
  - Cases:
      - cases/trackers.md
      - cases/votes.md
      - cases/diabetes.md
      - cases/spam.md
  - Putting it together:
      - together/three-mindsets.md
      - together/audit.md
      - together/capstone.md
  - Reference:
      - reference/knn.md
      - reference/naive-bayes.md
      - reference/r-and-sklearn.md
      - notebooks/moving-to-scikit-learn.ipynb
      - notebooks/project-template.ipynb
      - reference/library.md
      - reference/data.md
      - reference/instructors.md
  - Glossary: glossary.md
  - Your work:
      - playground.md
      - review.md
      - progress.md
      - Report: report.md
      - offline.md
  - Manual:
      - manual/authoring.md
      - manual/cells.md
      - manual/checks.md
      - manual/drills.md
      - manual/exercises.md
      - manual/files.md
      - manual/playground.md
      - manual/figures.md
      - manual/glossary-and-cards.md
      - manual/saved-work.md
      - manual/publishing.md
      - manual/architecture.md
      - manual/speed.md
      - manual/limits.md
