usage:
  mandatory-flags:
    desc: The rules run the figaudit package, so start Snakemake from the environment of environment.yml.
    flags: --cores 2
  software-stack-deployment:
    conda: false
    singularity: false
    singularity+conda: false
  report: false
