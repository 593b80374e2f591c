import java.io.IOException;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;

/** Keeps the folder that pi writes its input and output to, and then deletes. */
public class Keeping extends LocalFileSystem {
    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        return path.getName().startsWith("QuasiMonteCarlo_") || super.delete(path, recursive);
    }
}
