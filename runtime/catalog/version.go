package catalog

// The versions of generated code that this runtime can serve. Generated code checks them when it is compiled.
//
// A version is a serial number and then six digits of a digest. The digest covers the shape of the Catalog and
// the code that the generator prints, and a test of the generator holds the digits to it. So neither can change
// while the version stays, and output that needs regenerating never compiles.
const (
	MinVersion = MaxVersion
	MaxVersion = 2_470995
)

// EnforceVersion turns a version mismatch into a compile error: a negative
// constant does not convert to it.
type EnforceVersion uint
