package registry

import (
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
)

// UserClass is Hadoop's UserGroupInformation.
const UserClass = "org/apache/hadoop/security/UserGroupInformation"

// subjectUtil came with the Hadoop releases that no longer call Subject.getSubject.
const subjectUtil = "org/apache/hadoop/security/authentication/util/SubjectUtil"

// CurrentUser does as UserGroupInformation.getCurrentUser, which every job and file system asks.
func CurrentUser(c *interp.Call) {
	failure := jdkmodel.GetSubjectFailure(c)
	if failure == nil {
		return
	}
	user, _ := c.VM().Load(c.StartLoader(), UserClass)
	if user != nil && len(user.Loader.Copies(subjectUtil, c.VM().Java.Release)) == 0 {
		c.Fail(failure.Through(link.Dependent{Class: UserClass, Entry: user.Entry, How: "calls it to find the current user"}))
	}
}
