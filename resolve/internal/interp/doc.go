// Package interp is the abstract interpreter: it runs bytecode on what can be known before a
// launch, and records each linkage failure that the run can meet as a [ReachedFailure].
//
// Make a [Machine] with [New], hand it entry points with [Machine.Run], and call
// [Machine.Finish] for the failures. A machine belongs to one goroutine.
//
// # Values and branches
//
// The machine keeps a heap, so constants, strings, class literals, arrays and the identity of
// objects flow through calls and fields. A [Value] is known, unknown, or uncertain: right unless
// something rare has happened.
//
// Where the machine can decide a branch, it takes one side. Where it cannot, it takes both, and merges
// them where they meet. Until then each hangs on a [Condition], which says whether a failure there is
// certain, likely or only possible. The origin of the tested value, such as a record, tells which.
//
// Each side also has a share of the likelihood, which only steers effort and ranks failures. A side with
// no share is rare: it handles an exception, or goes against an uncertain value. Code is speculative if
// the machine only guesses that it runs at all, as with a callback.
//
// A linkage failure that some handler could recover from is thrown, as the JVM would throw it.
// Any other is recorded and the run goes on, so that one run finds them all.
//
// # Calls
//
// Following each call with its own arguments would never end, so each method has a budget. Past it,
// the call is summarised: the method runs once on what all such calls have in common.
//
// An object escapes when it goes where the machine cannot follow, such as into a summarised call. A
// virtual call on an unknown receiver is open: it reaches every escaped class, as in rapid type
// analysis (Bacon and Sweeney, 1996). Library code that hardly ever runs is cold, and is left out.
//
// # Models
//
// Code that the machine does not follow, the JDK's above all, is opaque: it returns an unknown
// value and may call back into its arguments, unless a [Model] says what it does. A model keeps an
// object's fixed data in [Object.Native], and the data that changes in the object's slots.
//
// Blind spots: a class whose name comes from a file or the network, classes defined at run time,
// native code, and the order in which threads really run.
package interp
