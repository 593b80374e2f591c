package syntax

// Expr is an expression: a pointer to one of the types that follow, up to [Stmt].
type Expr any

type (
	// Name is a variable.
	Name struct{ ID string }
	// Constant holds a string, an int or a bool. Its value is nil for None.
	Constant struct{ Value any }
	// Opaque is an expression whose value is not worked out, such as a float, with the parts that still run.
	Opaque struct{ Parts []Expr }
	// Joined is a string: the texts of its constants and fields, side by side.
	Joined struct{ Parts []Expr }
	// Attribute is Of.Name.
	Attribute struct {
		Of   Expr
		Name string
	}
	// Subscript is Of[Index].
	Subscript struct{ Of, Index Expr }
	// Slice is Of[Low:High], where either bound may be nil.
	Slice struct{ Of, Low, High Expr }
	// Call has the line of its opening bracket, which tells the calls of a chain apart.
	Call struct {
		Function  Expr
		Arguments []Expr
		Line      int
	}
	// Pair is an entry of a dict, or a keyword argument. Its key is nil for **Value.
	Pair struct{ Key, Value Expr }
	// Starred is *Value.
	Starred struct{ Value Expr }
	// Unary is not, -, + or ~.
	Unary struct {
		Operator string
		Operand  Expr
	}
	// Binary is any operator with two operands, including and, or, comparisons and :=.
	Binary struct {
		Operator    string
		Left, Right Expr
	}
	// Conditional is Then if Test else Else.
	Conditional struct{ Test, Then, Else Expr }
	// Sequence is a list, a tuple or a set.
	Sequence struct{ Items []Expr }
	// Dict is a display of pairs.
	Dict struct{ Pairs []Expr }
	// Comprehension is spelt as the loops that it stands for, around a [Yield] of each item or [Pair].
	Comprehension struct {
		Loop   Stmt
		IsDict bool
	}
	// Yield hands on a value, or each of a [Starred] one.
	Yield struct{ Value Expr }
	// Function is a lambda, or what a def assigns.
	Function struct {
		Name        string
		Parameters  []Parameter
		Body        []Stmt
		IsGenerator bool
	}
	// Class is what a class statement assigns.
	Class struct {
		Name  string
		Bases []Expr
		Body  []Stmt
	}
	// Decorated is a function or a class under one decorator.
	Decorated struct{ Decorator, Value Expr }
)

// Parameter is one of a function's.
type Parameter struct {
	Name string
	// Stars is "*" or "**" for one that gathers the other arguments.
	Stars   string
	Default Expr
}

// Stmt is a statement. Its Node is an [Expr], or a pointer to one of the types that follow.
type Stmt struct {
	Line int
	Node any
}

type (
	// Assign has no Value if it only annotates.
	Assign struct {
		Targets     []Expr
		Value       Expr
		IsAnnotated bool
	}
	// Update is an assignment such as +=, whose Operator is then +.
	Update struct {
		Operator      string
		Target, Value Expr
	}
	// Delete is del.
	Delete struct{ Target Expr }
	// If holds an elif as its Else.
	If struct {
		Test       Expr
		Then, Else []Stmt
	}
	// For is a loop over the items of a value.
	For struct {
		Target, Over Expr
		Body, Else   []Stmt
	}
	// While is a loop with a test.
	While struct {
		Test       Expr
		Body, Else []Stmt
	}
	// Try is a block with handlers.
	Try struct {
		Body, Else, Finally []Stmt
		Handlers            []Handler
	}
	// With has one context. Further ones are nested in its Body.
	With struct {
		Context, Target Expr
		Body            []Stmt
	}
	// Match has its patterns as the expressions that they look like.
	Match struct {
		Subject Expr
		Cases   []Case
	}
	// Import is import Module, or from Module import Name. A relative Module starts with dots.
	Import struct{ Module, Name, As string }
	// Outer is global or nonlocal.
	Outer struct {
		Name     string
		IsGlobal bool
	}
	// Jump is return, raise, break or continue, with a Value or nil.
	Jump struct {
		Keyword string
		Value   Expr
	}
)

// Handler is an except clause. Its Type is nil if it takes every exception.
type Handler struct {
	Line         int
	Type, Target Expr
	Body         []Stmt
}

// Case is a clause of a [Match]. Guard may be nil.
type Case struct {
	Pattern, Guard Expr
	Body           []Stmt
}
