"""The named corpora, rte1-dev to rte3-test."""

import zipfile

from rte_weka.data.formats.xml_files import read_xml
from rte_weka.data.records import Records
from rte_weka.support import resources


def read_corpus(name: str) -> Records:
    # NLTK's package holds only half of RTE-2 dev.
    if name == "rte2-dev":
        return read_xml(resources.obtain(resources.RTE2_DEV).read_text("utf-8"), name)
    with zipfile.ZipFile(resources.obtain(resources.RTE)) as archive:
        return read_xml(archive.read(f"rte/{name.replace('-', '_')}.xml").decode(), name)
