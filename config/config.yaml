# What `snakemake --cores 2` and `./run` build. README.md, beside this file, lists every setting.
version: 1
paths:
  - resources/examples
templates: resources/templates
out: results
