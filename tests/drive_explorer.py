"""Follows the docs' clicks for Table 2 in the real Explorer, and prints its result pane.

Usage: drive_explorer.py FILE CLASSIFIER
"""

import os
import sys
import time

import jpype

from rte_weka.java import jvm
from rte_weka.java.installation import find_java

_, *flags, _, class_path, main_class = jvm.java_command("weka.gui.explorer.Explorer")
jpype.startJVM(
    *flags, classpath=[class_path], jvmpath=str(find_java().library), convertStrings=True
)
Java = jpype.JClass


def widgets(parent, kind):
    for child in parent.getComponents():
        if isinstance(child, Java(kind)):
            yield child
        if isinstance(child, Java("java.awt.Container")):
            yield from widgets(child, kind)


def wait_for(find):
    for _ in range(600):
        if found := find():
            return found
        time.sleep(0.1)
    os._exit(1)


def field(owner, name):
    declared = owner.getClass().getDeclaredField(name)
    declared.setAccessible(True)
    return declared.get(owner)


def click_through():
    panel.getParent().setSelectedComponent(panel)
    name, *options = Java("weka.core.Utils").splitOptions(sys.argv[2])
    field(panel, "m_ClassifierEditor").setValue(
        Java("weka.classifiers.AbstractClassifier").forName(name, options)
    )
    buttons["Percentage split"].doClick()
    field(panel, "m_PercentText").setText("67")
    buttons["Start"].doClick()


Java(main_class).main([sys.argv[1]])
frames, kind = Java("java.awt.Frame").getFrames, "weka.gui.explorer.ClassifierPanel"
(panel,) = wait_for(lambda: [panel for frame in frames() for panel in widgets(frame, kind)])
buttons = {button.getText(): button for button in widgets(panel, "javax.swing.AbstractButton")}
wait_for(buttons["Start"].isEnabled)
Java("javax.swing.SwingUtilities").invokeAndWait(click_through)
wait_for(lambda: "Confusion Matrix" in field(panel, "m_OutText").getText())
print(field(panel, "m_OutText").getText(), flush=True)
os._exit(0)
