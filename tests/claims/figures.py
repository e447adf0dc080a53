"""Small figures of each sort, for sentences to be checked against."""

SCORES = {
    "title": "Accuracy by task",
    "panels": [
        {
            "row_title": "Model",
            "column_title": "Task",
            "value_title": "Accuracy (%)",
            "rows": ["Ada-7B", "GPT-4", "GPT-4o", "Falcon Large"],
            "columns": ["Maths", "Code", "Law"],
            "values": [[41.2, 30.5, 55.0], [81.9, 67.0, 74.3], [88.4, 90.2, 72.1], [35.0, None, 48.6]],
        }
    ],
}
SALES = {
    "panels": [
        {
            "kind": "line",
            "value_title": "Sales in million dollars",
            "rows": ["North", "South"],
            "columns": ["2019", "2020", "2021", "2022"],
            "values": [[1200.0, 1350.0, 1700.0, 2400.0], [1900.0, 1500.0, 1650.0, 950.0]],
        }
    ]
}
CONFUSION = {
    "panels": [
        {
            "row_title": "True label",
            "column_title": "Predicted label",
            "rows": ["cat", "dog", "fox"],
            "columns": ["cat", "dog", "fox"],
            "values": [[80, 15, 5], [7, 90, 3], [0, 40, 60]],
        }
    ]
}
NAMES = ["price", "size", "age", "rooms"]
CORRELATION = {
    "title": "Correlations",
    "panels": [
        {
            "rows": NAMES,
            "columns": NAMES,
            "values": [[1, None, None, None], [0.62, 1, None, None], [-0.71, -0.15, 1, None], [0.48, 0.83, 0.05, 1]],
        }
    ],
}
GRID = {"row_title": "Depth", "column_title": "Width", "rows": ["2", "4"], "columns": ["16", "32", "64"]}
LOSSES = {
    "panels": [
        {**GRID, "title": "(a) Plain", "value_title": "Loss", "values": [[0.91, 0.84, 0.77], [0.72, 0.65, 0.69]]},
        {**GRID, "title": "(b) Tuned", "value_title": "Loss", "values": [[0.81, 0.63, 0.58], [0.66, 0.52, 0.47]]},
    ]
}
SHIFTS = {
    "panels": [
        {
            "row_title": "Team",
            "column_title": "Offset",
            "value_title": "Score",
            "rows": ["Lions", "Bears", "MSE"],
            "columns": ["1", "2", "8"],
            "values": [[0, 12, 9], [3, 5, 20], [7, 14, 6]],
        }
    ]
}
VISITS = {
    "panels": [
        {
            "row_title": "Year",
            "column_title": "Month",
            "rows": ["2021", "2022", "2023"],
            "columns": ["May", "Jun", "Jul"],
            "values": [[11, 40, 20], [12, 45, 22], [13, 30, 31]],
        }
    ]
}

STAGES = {
    "panels": [
        {
            "rows": ["Gold", "Silver", "Bronze"],
            "columns": ["Gold", "Silver", "Bronze", "Exit"],
            "values": [[70, 20, 6, 4], [15, 60, 13, 12], [2, 18, 55, 25]],
        }
    ]
}
TOWNS = ["Leeds", "York", "Hull"]
FLOWS = {"panels": [{"rows": TOWNS, "columns": TOWNS, "values": [[50, 4, 9], [7, 30, 8], [6, 5, 20]]}]}

DUELS = {"panels": [{"rows": TOWNS, "columns": TOWNS, "values": [[50, 62, 71], [38, 50, 55], [29, 45, 50]]}]}
SHOTS = {
    "panels": [
        {
            "value_title": "Accuracy",
            "rows": ["en", "fr", "sw"],
            "columns": ["0-shot", "5-shot", "20-shot"],
            "values": [[61.5, 70.2, 74.8], [55.1, 63.9, 62.4], [30.6, 41.3, 47.7]],
        }
    ]
}
WEEK = {"panels": [{"kind": "bar", "columns": ["Thu", "Fri", "Sat", "Sun"], "values": [[14, 19, 42, 37]]}]}
SCREENING = {
    "title": "Confusion matrix",
    "panels": [{"rows": ["negative", "positive"], "columns": ["negative", "positive"], "values": [[90, 6], [18, 46]]}],
}
RECORDS = {
    "panels": [
        {
            "kind": "table",
            "rows": ["Ash", "Elm", "Oak"],
            "columns": ["Wins", "Draws", "Crowd %", "Crowd size"],
            "values": [[5, 7, 81.5, 40200], [9, 2, 64.0, 18300], [3, 4, 92.5, 55100]],
        }
    ]
}
