"""The one JVM, and Weka's instances."""
