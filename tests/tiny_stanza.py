"""Trains a small but real Stanza pipeline with Stanza's own trainers.

Usage: tiny_stanza.py TREEBANK.conllu FOLDER
"""

import sys
import tempfile
from pathlib import Path

import torch
from stanza.models import parser, tagger, tokenizer
from stanza.utils.datasets import prepare_tokenizer_data

SMALL = (
    "--no_pretrain --no_char --num_layers 1 --hidden_dim 64 --deep_biaff_hidden_dim 48 "
    "--word_emb_dim 48 "
    "--word_cutoff 1 --dropout 0.1 --word_dropout 0.1 --optim adam --lr 0.006 "
    "--no_second_optim --tag_emb_dim 24"
)


def train(treebank, folder, work):
    # Without multi-word ranges, the tokenizer learns to split "don't" itself.
    sentences = [
        "\n".join(
            line
            for line in block.splitlines()
            if line.split("\t")[0].isdigit() or line.startswith("# text =")
        )
        for block in Path(treebank).read_text("utf-8").strip().split("\n\n")
        if "\n1\t" in block
        and not any("-" in line.split("\t")[0] for line in block.splitlines() if line[0] != "#")
    ]
    for name, part in (("train", sentences[50:]), ("dev", sentences[:50])):
        (work / f"{name}.conllu").write_text("\n\n".join(part) + "\n\n", "utf-8")
        texts = [sentence.splitlines()[0].removeprefix("# text = ") for sentence in part]
        paragraphs = [" ".join(texts[i : i + 3]) for i in range(0, len(texts), 3)]
        (work / f"{name}.txt").write_text("\n\n".join(paragraphs) + "\n\n", "utf-8")
        prepare_tokenizer_data.main(
            f"{work}/{name}.txt {work}/{name}.conllu -o {work}/{name}.labels -m "
            f"{work}/mwt.json".split()
        )

    def options(part, rest):
        common = f"--lang en --shorthand en_tiny --cpu --seed 1 --save_name default.pt {rest}"
        return [*common.split(), "--save_dir", str(folder / "en" / part)]

    data = f"--train_file {work}/train.conllu --eval_file {work}/dev.conllu {SMALL}"
    tokenizer.main(
        options(
            "tokenize",
            f"--txt_file {work}/train.txt --label_file {work}/train.labels --dev_txt_file "
            f"{work}/dev.txt "
            f"--dev_label_file {work}/dev.labels --dev_conll_gold {work}/dev.conllu "
            f"--conll_file {work}/out "
            f"--mwt_json_file {work}/mwt.json --steps 200 --eval_steps 100 --hidden_dim "
            "24 --lr0 0.01",
        )
    )
    tagger.main(
        options(
            "pos",
            f"{data} --max_steps 300 --eval_interval 300 --batch_size 60 "
            "--composite_deep_biaff_hidden_dim 16",
        )
    )
    parser.main(
        options(
            "depparse",
            f"{data} --max_steps 400 --eval_interval 400 --batch_size 800 --no_checkpoint",
        )
    )
    (folder / "resources.json").write_text("{}")


if __name__ == "__main__":
    torch.set_num_threads(1)  # more would spin, waiting for a core that another test holds
    with tempfile.TemporaryDirectory() as scratch:
        train(sys.argv[1], Path(sys.argv[2]), Path(scratch))
