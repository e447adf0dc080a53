"""The `figaudit` command, and the only part of the package that knows Snakemake."""

import os
import sys

from figaudit.errors import FigauditError, explain

# Jobs are the unit of parallel work; threads inside each would only compete for the same cores.
THREAD_VARIABLES = ("OMP_THREAD_LIMIT", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM")


def main() -> None:
    from figaudit.cli.app import app
    from figaudit.cli.console import complain

    use_one_thread()
    try:
        app(prog_name="figaudit")
    except (FigauditError, OSError) as error:
        failure = explain(error)
        complain(str(failure))
        sys.exit(failure.exit_code)


def use_one_thread() -> None:
    for name in THREAD_VARIABLES:
        os.environ.setdefault(name, "1")
