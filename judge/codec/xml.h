/* An XML file as the tree of a document, so that the node_ functions read it.
 *
 * An element with neither attributes nor elements in it is a scalar of its text, or null if that is
 * blank. Any other is a map of its attributes and then its elements, whose keys may repeat. */
#pragma once

#include "codec/yaml.h"

/* DOCUMENT's root is the outermost element. It may be released whether or not this succeeds. */
MUST_CHECK int xml_read(struct document *document, const char *path, struct error *error);
