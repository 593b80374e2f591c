package pig

import (
	"slices"
	"strings"
)

const builtinPackage = pigPackage + "builtin/"

func isBuiltin(class string) bool {
	name, isInPackage := strings.CutPrefix(class, builtinPackage)
	return isInPackage && slices.Contains(builtins, name)
}

// builtins names the classes of that package in Pig 0.17.0. They stand in for an installation that cannot be seen.
var builtins = strings.Fields(`
	ABS ACOS ARITY ASIN ATAN AVG AddDuration AlgebraicBigDecimalMathBase AlgebraicBigIntegerMathBase AlgebraicByteArrayMathBase
	AlgebraicDoubleMathBase AlgebraicFloatMathBase AlgebraicIntMathBase AlgebraicLongMathBase AlgebraicMathBase Assert AvroStorage
	BagSize BagToString BagToTuple Base BigDecimalAbs BigDecimalAvg BigDecimalMax BigDecimalMin BigDecimalSum BigDecimalWrapper
	BigIntegerAbs BigIntegerAvg BigIntegerMax BigIntegerMin BigIntegerSum BigIntegerWrapper BinStorage Bloom BuildBloom
	BuildBloomBase CBRT CEIL CONCAT COR COS COSH COUNT COUNT_STAR COV ConstantSize CubeDimensions CurrentTime DIFF DateTimeMax
	DateTimeMin DaysBetween Distinct DoubleAbs DoubleAvg DoubleBase DoubleMax DoubleMin DoubleRound DoubleRoundTo DoubleSum ENDSWITH
	EXP EqualsIgnoreCase FLOOR FloatAbs FloatAvg FloatMax FloatMin FloatRound FloatRoundTo FloatSum FuncUtils FunctionWrapperEvalFunc
	GenericInvoker GetDay GetHour GetMilliSecond GetMinute GetMonth GetSecond GetWeek GetWeekYear GetYear HiveUDAF HiveUDF
	HiveUDFBase HiveUDTF HoursBetween INDEXOF INVERSEMAP IntAbs IntAvg IntMax IntMin IntSum InvokeForDouble InvokeForFloat
	InvokeForInt InvokeForLong InvokeForString Invoker InvokerFunction InvokerGenerator IsEmpty JsonLoader JsonMetadata JsonStorage
	KEYSET LAST_INDEX_OF LCFIRST LOG LOG10 LOWER LTRIM LongAbs LongAvg LongMax LongMin LongSum MAX MIN MapSize MilliSecondsBetween
	MinutesBetween MonitoredUDF MonthsBetween Nondeterministic OrcStorage OutputSchema ParquetLoader ParquetStorer PigStorage
	PigStreaming PluckTuple RANDOM REGEX_EXTRACT REGEX_EXTRACT_ALL REGEX_SEARCH REPLACE ROUND ROUND_TO RTRIM RollupDimensions
	RoundRobinPartitioner SIN SINH SIZE SPRINTF SQRT STARTSWITH STRSPLIT STRSPLITTOBAG SUBSTRING SUBTRACT SUM SecondsBetween
	StringConcat StringMax StringMin StringSize SubtractDuration TAN TANH TOBAG TOKENIZE TOMAP TOP TOTUPLE TRIM TextLoader ToDate
	ToDate2ARGS ToDate3ARGS ToDateISO ToMilliSeconds ToString ToUnixTime TrevniStorage TupleSize UCFIRST UPPER UniqueID
	Utf8StorageConverter VALUELIST VALUESET WeeksBetween YearsBetween`)
