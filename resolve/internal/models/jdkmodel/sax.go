package jdkmodel

import "jarscan/resolve/internal/interp"

const (
	xmlReader      = "org/xml/sax/XMLReader"
	contentHandler = "org/xml/sax/ContentHandler"
)

// latestHandler is the key of the global that holds the content handler that was set last. The
// readers themselves come from factories, so the machine cannot tell them apart.
type latestHandler struct{}

// addSAX makes a parser call its handler as any document does.
func addSAX(t table) {
	holder := func(c *call) *interp.Object { return c.Global(latestHandler{}, objectClass) }
	t.add(xmlReader, "setContentHandler", func(c *call) value {
		c.Store(holder(c), 0, c.Arg(1))
		return c.Proceed()
	})
	t.add(xmlReader, "parse", func(c *call) value {
		sendEvents(c, c.Peek(holder(c), 0))
		return c.Proceed()
	})
	t.add("javax/xml/parsers/SAXParser", "parse", func(c *call) value {
		if c.ArgType(2) == "Lorg/xml/sax/helpers/DefaultHandler;" {
			sendEvents(c, c.Arg(2))
		}
		return c.Proceed()
	})
}

func sendEvents(c *call, handler value) {
	if len(handler.Objects()) == 0 {
		return
	}
	send := func(event string) {
		apply(c, contentHandler, event, handler, interp.NonNull, interp.NonNull, interp.NonNull, interp.NonNull)
	}
	send("setDocumentLocator")
	send("startDocument")
	send("startElement")
	c.Maybe(interp.Likely, func() { // only the root element is sure
		send("startElement")
		send("characters")
		send("endElement")
	})
	send("endElement")
	send("endDocument")
}
