"""A JSON list of sentences in; for each, its words by Sudachi out."""

import json
import sys

from sudachipy import Dictionary


def main() -> None:
    tokenizer = Dictionary().create()
    found = [
        [
            [
                m.begin(),
                m.end(),
                m.dictionary_form(),
                m.normalized_form(),
                m.reading_form(),
                *m.part_of_speech()[:2],
            ]
            for m in tokenizer.tokenize(sentence)
        ]
        for sentence in json.load(sys.stdin)
    ]
    sys.stdout.write(json.dumps(found))


if __name__ == "__main__":
    main()
