include: "workflow/Snakefile"


# An included file's first rule does not become the default.
rule figaudit:
    default_target: True
    input:
        rules.all.input,
