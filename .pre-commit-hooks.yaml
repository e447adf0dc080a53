- id: figaudit
  name: figaudit
  description: Fail when a text disagrees with its figure.
  language: python
  # A changed figure can make an unchanged text wrong, so the hook takes folders and lets the cache skip the rest.
  entry: figaudit run --fail-on contradicted --out .figaudit-cache/results
  args: [.]
  pass_filenames: false
  files: (?i)\.(md|markdown|mdx|qmd|rmd|txt|tex|ipynb|pdf|csv|tsv|jsonl?|ndjson|parquet|png|jpe?g|webp|tiff?|bmp|gif|svg)$
