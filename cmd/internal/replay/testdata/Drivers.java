import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.*;
import org.apache.hadoop.mapred.lib.*;
import org.apache.hadoop.util.GenericOptionsParser;

public class Drivers {
  static JobConf newJob(String[] args) throws IOException {
    GenericOptionsParser parser = new GenericOptionsParser(new Configuration(), args);
    JobConf job = new JobConf(parser.getConfiguration(), Drivers.class);
    FileInputFormat.setInputPaths(job, parser.getRemainingArgs()[0]);
    FileOutputFormat.setOutputPath(job, new Path(parser.getRemainingArgs()[1]));
    job.setNumReduceTasks(0);
    return job;
  }

  /** Needs a shipped file, a constant under a key with "token", and a multi output. */
  public static class Carried extends MapReduceBase implements Mapper<LongWritable, Text, LongWritable, Text> {
    MultipleOutputs outputs;
    String end;

    public static void main(String[] args) throws IOException {
      JobConf job = newJob(args);
      job.setMapperClass(Carried.class);
      job.set("line.end.token", "</s>");
      job.setOutputFormat(SequenceFileOutputFormat.class);
      MultipleOutputs.addMultiNamedOutput(job, "colour", TextOutputFormat.class, LongWritable.class, Text.class);
      JobClient.runJob(job);
    }

    public void configure(JobConf job) {
      outputs = new MultipleOutputs(job);
      end = job.get("line.end.token");
    }

    @SuppressWarnings("unchecked")
    public void map(LongWritable at, Text line, OutputCollector<LongWritable, Text> out, Reporter reporter) throws IOException {
      String[] words = line.toString().split(" ");
      if (!Files.readAllLines(Paths.get("skipped")).contains(words[1])) {
        outputs.getCollector("colour", words[0], reporter).collect(at, new Text(words[1] + end));
      }
      out.collect(at, line);
    }

    public void close() throws IOException {
      outputs.close();
    }
  }

  /** A chain stores its links' configurations in a serialised form. */
  public static class Chained {
    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws IOException {
      JobConf job = newJob(args);
      ChainMapper.addMapper(job, (Class) IdentityMapper.class, LongWritable.class, Text.class, LongWritable.class, Text.class, true, new JobConf(false));
      JobClient.runJob(job);
    }
  }

  /** Its tasks see the driver's field in local mode alone, so the comparison must find a difference. */
  public static class Static extends MapReduceBase implements Mapper<LongWritable, Text, LongWritable, Text> {
    static String mark = "";

    public static void main(String[] args) throws IOException {
      mark = "!";
      JobConf job = newJob(args);
      job.setMapperClass(Static.class);
      JobClient.runJob(job);
    }

    public void map(LongWritable at, Text line, OutputCollector<LongWritable, Text> out, Reporter reporter) throws IOException {
      out.collect(at, new Text(line + mark));
    }
  }
}
