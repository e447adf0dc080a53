"""CPU time of checking a text, against its length: `python tests/benchmarks/claims_speed.py`."""

import random
import time

import figaudit

ROWS = [f"Model-{size}B" for size in (1, 3, 7, 13, 34, 70)]
COLUMNS = ["Maths", "Code", "Law", "Physics", "History"]
SENTENCES = (
    "{row} scores {value} on {column}.",
    "On {column}, {row} is the best model.",
    "{row} beats {rival} on every task.",
    "No model exceeds {value} on {column}.",
    "{row} averages {value}, which probably reflects its training data.",
    "\n- {row} → {column}: {value}\n",
)
RUNS = {"brackets": "(", "digits": "1,", "labels": f"{ROWS[0]}, ", "colons": "a:\n", "comments": "<!--", "stars": "**"}


def prose(length: int) -> str:
    chance, sentences, total = random.Random(0), [], 0
    while total < length:
        row, rival = chance.sample(ROWS, 2)
        words = {"row": row, "rival": rival, "column": chance.choice(COLUMNS), "value": chance.randrange(1000) / 10}
        sentences.append(chance.choice(SENTENCES).format(**words))
        total += len(sentences[-1]) + 1
    return " ".join(sentences)


def seconds(figure: figaudit.Figure, text: str) -> float:
    start = time.process_time()
    figaudit.check(figure, text)
    return time.process_time() - start


def main() -> None:
    chance = random.Random(1)
    values = [[chance.randrange(1000) / 10 for _ in COLUMNS] for _ in ROWS]
    figure = figaudit.Figure.from_dict({"panels": [{"rows": ROWS, "columns": COLUMNS, "values": values}]})
    seconds(figure, prose(100))
    for length in (1_500, 100_000, 1_000_000):
        print(f"{length:>9,} characters of claims: {seconds(figure, prose(length)):.3f} s")
    for name, unit in RUNS.items():
        times = [seconds(figure, unit * (length // len(unit))) for length in (20_000, 200_000)]
        print(f"nothing but {name}: {times[0]:.2f} s for 20,000 characters, {times[1]:.2f} s for 200,000")


if __name__ == "__main__":
    main()
