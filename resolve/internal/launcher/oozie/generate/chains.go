package generate

import (
	"encoding/base64"
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/launcher/hadoop/job"
)

// carryLink gives an action the configuration of one link of a ChainMapper or ChainReducer.
// It is encoded, so it can hold no parameter.
func (g *generator) carryLink(a *action, j *job.Job, s job.Setting) {
	if s.Unsure || s.Link.Partial || len(s.Link.Unfollowed) > 0 {
		g.lack(s.Origin, "%s may lack settings: the configuration of that link is not all known", s.Key)
	}
	var properties []conf.Property
	for _, own := range g.linkSettings(j, s.Link) {
		switch {
		case g.parameters.holdsSecret(own) || g.parameters.isSecret("", own.Key):
			g.lack(own.Origin, "a setting is left out of %s: it looks like a secret", s.Key)
		case own.Unsure || !own.Value.Known():
			g.lack(own.Origin, "%s is left out of %s: its value is known only at run time", own.Key, s.Key)
		default:
			properties = append(properties, conf.Property{Key: own.Key, Value: string(own.Value)})
		}
	}
	a.set(s.Key, stringify(properties))
}

// linkSettings lists where a link's configuration differs from its job's, over which a task lays it.
func (g *generator) linkSettings(j, link *job.Job) []job.Setting {
	settings := g.settingsOf(link)
	for _, s := range g.settingsOf(j) {
		// A link that has the cluster's defaults hides the job's values behind them.
		if p, found := link.Base.Property(s.Key); found && !slices.ContainsFunc(settings, func(own job.Setting) bool { return own.Key == s.Key }) {
			settings = append(settings, job.FromProperty(p))
		}
	}
	inJob := j.Conf()
	return slices.DeleteFunc(settings, func(own job.Setting) bool {
		p, found := inJob.Property(own.Key)
		// A link that was given the job's own configuration holds the chain as far as it was built.
		isChain := own.Link != nil || strings.HasPrefix(own.Key, job.New.Chain) && strings.HasSuffix(own.Key, ".size")
		return found && p.Value == string(own.Value) || isChain || isOozies(own.Key) || own.Key == job.DefaultFS
	})
}

// stringify encodes a Configuration as Hadoop's DefaultStringifier does.
func stringify(properties []conf.Property) string {
	data := appendVInt(nil, len(properties))
	for _, p := range properties {
		data = append(appendVInt(data, len(p.Key)), p.Key...)
		data = append(appendVInt(data, len(p.Value)), p.Value...)
		data = binary.BigEndian.AppendUint32(data, 0) // the number of its sources
	}
	return base64.StdEncoding.EncodeToString(data)
}

// appendVInt is WritableUtils.writeVInt, for a number that is not negative.
func appendVInt(data []byte, n int) []byte {
	const maxOneByte, sizeBase = 127, -112
	if n <= maxOneByte {
		return append(data, byte(n))
	}
	size := (bits.Len(uint(n)) + 7) / 8
	data = append(data, byte(sizeBase-size))
	return append(data, binary.BigEndian.AppendUint64(nil, uint64(n))[8-size:]...)
}
