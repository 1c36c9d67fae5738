"""The fitter's process: histories of (rating, days since the last) in, FSRS weights out."""

import json
import sys

from fsrs_rs_python import DEFAULT_PARAMETERS, FSRS, FSRSItem, FSRSReview

if __name__ == "__main__":
    items = [
        FSRSItem([FSRSReview(rating, days) for rating, days in history[:end]])
        for history in json.load(sys.stdin)
        for end in range(2, min(len(history), 64) + 1)
    ]
    print(json.dumps(FSRS(DEFAULT_PARAMETERS).compute_parameters(items, enable_short_term=False)))
