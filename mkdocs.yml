site_name: ccgformer
site_dir: build/site
strict: true
exclude_docs: tools/
hooks: [docs/tools/site_pages.py]
validation: {omitted_files: warn, unrecognized_links: warn, anchors: warn}

theme:
  name: material
  font: false
  features: [navigation.sections, content.code.copy, search.highlight]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: teal}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: teal}

markdown_extensions:
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 2}

nav:
  - Quick start: index.md
  - Guides:
      - Parsing and tagging text: parsing.md
      - Meanings and entailment: meanings.md
      - ccg2lambda, LangPro and lambeq: exports.md
      - Reading studies: reading.md
      - Working with a treebank: treebanks.md
      - From Penn trees to CCG: deriving.md
      - Training and publishing: training.md
      - transformers: transformers.md
  - Results: results.md
  - Explanations:
      - The grammar: grammar.md
      - The models: models.md
      - Architecture: architecture.md
      - Development: development.md
  - Reference:
      - Commands: reference/commands.md
      - Settings: reference/settings.md
      - Python: reference/python.md
      - Formats: reference/formats.md
      - Corpora: reference/corpora.md
      - Raw text: reference/text.md
      - Reading measures: reference/measures.md
      - Scores and tests: reference/scores.md
