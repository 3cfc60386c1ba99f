//! An installed IDE, as its `product-info.json` describes it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

const OLDEST_BUILD: u32 = 242;

#[derive(Debug)]
pub struct Ide {
    /// The folder that holds `lib`. On macOS it is the bundle's `Contents`.
    pub home: PathBuf,
    /// The folder of `product-info.json`, which the paths in it start from.
    base: PathBuf,
    pub info: ProductInfo,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ProductInfo {
    pub name: String,
    pub version: String,
    build_number: String,
    launch: Vec<Launch>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Launch {
    os: String,
    arch: Option<String>,
    java_executable_path: Option<String>,
    vm_options_file_path: String,
    #[serde(default)]
    boot_class_path_jar_names: Vec<String>,
    #[serde(default)]
    additional_jvm_arguments: Vec<String>,
    main_class: Option<String>,
}

/// An operating system and a processor, as `product-info.json` spells them.
#[derive(Clone, Copy)]
pub struct Host {
    pub os: &'static str,
    pub arch: &'static str,
}

impl Host {
    pub fn this() -> Host {
        let os = match std::env::consts::OS {
            "macos" => "macOS",
            "windows" => "Windows",
            _ => "Linux",
        };
        Host { os, arch: if cfg!(target_arch = "aarch64") { "aarch64" } else { "amd64" } }
    }
}

impl Ide {
    /// Takes the installation's folder, or on macOS the bundle or its `Contents`.
    pub fn open(path: &Path) -> Result<Ide> {
        let path = std::path::absolute(path)?;
        let (home, base) = [("", ""), ("", "Resources"), ("Contents", "Contents/Resources")]
            .map(|(home, base)| (path.join(home).components().collect::<PathBuf>(), path.join(base)))
            .into_iter()
            .find(|(_, base)| base.join("product-info.json").is_file())
            .with_context(|| format!("{} is not an IDE: it has no product-info.json", path.display()))?;
        let file = base.join("product-info.json");
        let info =
            serde_json::from_slice(&fs::read(&file)?).with_context(|| format!("cannot read {}", file.display()))?;
        let ide = Ide { home, base, info };
        let ProductInfo { name, version, .. } = &ide.info;
        ensure!(ide.build() >= vec![OLDEST_BUILD], "{name} {version} is too old: the plugin needs 2024.2 or later");
        Ok(ide)
    }

    pub fn build(&self) -> Vec<u32> {
        self.info.build_number.split('.').map_while(|part| part.parse().ok()).collect()
    }

    /// The command that starts the IDE with `options` added, beginning with its own Java or else `java`.
    pub fn command(&self, host: Host, java: &Path, options: &[String]) -> Result<Vec<String>> {
        let fits = |it: &&Launch| it.os == host.os && it.arch.as_ref().is_none_or(|arch| arch == host.arch);
        let launch = self.info.launch.iter().find(fits);
        let launch = launch.with_context(|| format!("this IDE is not for {} on {}", host.os, host.arch))?;
        let text = |path: &Path| path.display().to_string();
        let (home, bundle) = (text(&self.home), text(self.home.parent().unwrap_or(&self.home)));

        let mut command =
            vec![text(&launch.java_executable_path.as_ref().map_or(java.into(), |it| self.base.join(it)))];
        let file = self.base.join(&launch.vm_options_file_path);
        let defaults = fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))?;
        let defaults = defaults.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        command.extend(defaults.chain(launch.additional_jvm_arguments.iter().map(String::as_str)).map(|option| {
            option.replace("$IDE_HOME", &home).replace("%IDE_HOME%", &home).replace("$APP_PACKAGE", &bundle)
        }));
        command.extend_from_slice(options);
        let jars = launch.boot_class_path_jar_names.iter().map(|name| text(&self.home.join("lib").join(name)));
        command.extend(["-cp".into(), jars.collect::<Vec<_>>().join(if host.os == "Windows" { ";" } else { ":" })]);
        command.push(launch.main_class.clone().unwrap_or("com.intellij.idea.Main".into()));
        Ok(command)
    }
}

/// The layouts are those of JetBrains' own distributions, cut down to two jars and a few options.
#[cfg(all(test, unix))]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// Installs an IDE under a name with a space, and returns its command with that folder shown as `~`.
    fn command(info_at: &str, options_at: &str, build: &str, launch: Value, host: Host) -> Result<String> {
        let temp = tempfile::tempdir()?;
        let top = temp.path().join("IntelliJ IDEA");
        let info = json!({ "name": "IntelliJ IDEA", "version": "20xx", "buildNumber": build, "launch": launch });
        let sh = xshell::Shell::new()?;
        sh.write_file(top.join(info_at), info.to_string())?;
        sh.write_file(top.join(options_at), "# A comment\r\n-Xmx2048m\r\n\r\n")?;
        let command = Ide::open(&top)?.command(host, Path::new("our-java"), &["-Dours".into()])?;
        Ok(command.join(" | ").replace(&top.display().to_string(), "~"))
    }

    fn linux(build: &str, arch: &'static str) -> Result<String> {
        let launch = json!([{
            "os": "Linux", "arch": "amd64", "launcherPath": "bin/idea", "javaExecutablePath": "jbr/bin/java",
            "vmOptionsFilePath": "bin/idea64.vmoptions", "bootClassPathJarNames": ["platform-loader.jar", "util.jar"],
            "additionalJvmArguments": ["-Djna.boot.library.path=$IDE_HOME/lib/jna/amd64"],
            "mainClass": "com.intellij.idea.Main",
        }]);
        command("product-info.json", "bin/idea64.vmoptions", build, launch, Host { os: "Linux", arch })
    }

    #[test]
    fn on_linux() {
        assert_eq!(
            linux("242.26775.15", "amd64").unwrap(),
            "~/jbr/bin/java | -Xmx2048m | -Djna.boot.library.path=~/lib/jna/amd64 | -Dours | \
             -cp | ~/lib/platform-loader.jar:~/lib/util.jar | com.intellij.idea.Main"
        );
    }

    #[test]
    fn on_macos_paths_start_from_the_resources_folder() {
        let launch = json!([{
            "os": "macOS", "arch": "aarch64", "launcherPath": "../MacOS/idea",
            "javaExecutablePath": "../jbr/Contents/Home/bin/java", "vmOptionsFilePath": "../bin/idea.vmoptions",
            "bootClassPathJarNames": ["platform-loader.jar", "util.jar"],
            "additionalJvmArguments": ["-Xbootclasspath/a:$APP_PACKAGE/Contents/lib/nio-fs.jar"],
        }]);
        let (info, options) = ("Contents/Resources/product-info.json", "Contents/bin/idea.vmoptions");
        assert_eq!(
            command(info, options, "243.21565.193", launch, Host { os: "macOS", arch: "aarch64" }).unwrap(),
            "~/Contents/Resources/../jbr/Contents/Home/bin/java | -Xmx2048m | \
             -Xbootclasspath/a:~/Contents/lib/nio-fs.jar | -Dours | \
             -cp | ~/Contents/lib/platform-loader.jar:~/Contents/lib/util.jar | com.intellij.idea.Main"
        );
    }

    #[test]
    fn on_windows_from_a_distribution_for_every_system_with_no_java() {
        let launch = json!([
            { "os": "Linux", "arch": "amd64", "vmOptionsFilePath": "bin/linux/idea64.vmoptions" },
            {
                "os": "Windows", "arch": "amd64", "launcherPath": "bin/idea.bat",
                "vmOptionsFilePath": "bin/win/idea64.exe.vmoptions",
                "bootClassPathJarNames": ["platform-loader.jar", "util.jar"],
                "additionalJvmArguments": ["-Xbootclasspath/a:%IDE_HOME%/lib/nio-fs.jar"],
            },
        ]);
        let host = Host { os: "Windows", arch: "amd64" };
        assert_eq!(
            command("product-info.json", "bin/win/idea64.exe.vmoptions", "251.21418.34", launch, host).unwrap(),
            "our-java | -Xmx2048m | -Xbootclasspath/a:~/lib/nio-fs.jar | -Dours | \
             -cp | ~/lib/platform-loader.jar;~/lib/util.jar | com.intellij.idea.Main"
        );
    }

    #[test]
    fn what_cannot_run_the_plugin_is_refused_with_the_reason() {
        assert!(linux("241.19416.15", "amd64").unwrap_err().to_string().contains("needs 2024.2 or later"));
        assert!(linux("242.1", "aarch64").unwrap_err().to_string().contains("not for Linux on aarch64"));
        assert!(Ide::open(crate::root()).unwrap_err().to_string().contains("has no product-info.json"));
    }
}
